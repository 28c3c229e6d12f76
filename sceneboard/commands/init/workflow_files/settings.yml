env:
  SNAPSHOT: %SNAPSHOT%
  # Where Sceneboard is cloned from. Leave it empty if this repository is itself a checkout of Sceneboard.
  SCENEBOARD_GIT: %GIT%
  # Name a commit or a tag, so that an upgrade happens when you choose.
  SCENEBOARD_REVISION: %REVISION%

permissions:
  contents: read
