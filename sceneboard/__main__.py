from sceneboard.cli import main

main()
