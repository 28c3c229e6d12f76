# Builds the site, checks it in a browser and publishes it to a Hugging Face Space.
# Set these in the repository's settings:
#   secret HF_TOKEN     a token that may write to the Space
#   variable HF_SPACE   OWNER/NAME
name: Publish to a Space

on:
  push:
  workflow_dispatch:

%SETTINGS%

# A publish that has started is left to finish.
concurrency:
  group: space-${{ github.ref }}

jobs:
  publish:
%BUILD%
      - name: Publish
        env:
          HF_TOKEN: ${{ secrets.HF_TOKEN }}
          HF_SPACE: ${{ vars.HF_SPACE }}
        run: sceneboard publish "$RUNNER_TEMP/site" "$HF_SPACE"
