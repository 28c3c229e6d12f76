      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install Sceneboard from a checkout
        working-directory: %CHECKOUT%
        run: |
          if [ -n "$SCENEBOARD_GIT" ]; then
            git clone --quiet -- "$SCENEBOARD_GIT" "$RUNNER_TEMP/sceneboard"
            cd "$RUNNER_TEMP/sceneboard"
            git checkout --quiet "$SCENEBOARD_REVISION"
          elif [ ! -f sceneboard/cli.py ]; then
            echo "::error::Set SCENEBOARD_GIT at the top of this workflow to the address of Sceneboard's repository."
            exit 1
          fi
          pip install ".[all]"
