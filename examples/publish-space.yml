# Builds the site, checks it in a browser and publishes it to a Hugging Face Space.
# Copy this to .github/workflows/, then set these in the repository's settings:
#   secret HF_TOKEN       a token that may write to the Space
#   variable HF_SPACE     OWNER/NAME
#   variable SCENEBOARD   where to install Sceneboard from: git+https://...@COMMIT, or a wheel's address.
#                         Leave it unset if this repository is itself a checkout of Sceneboard.
name: Publish the site

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

# One run at a time for each branch. A publish that has started is left to finish.
concurrency:
  group: site-${{ github.ref }}

jobs:
  site:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v4
        with:
          node-version: 22

      - name: Install Sceneboard and Chromium
        env:
          SOURCE: ${{ vars.SCENEBOARD }}
        run: |
          pip install "sceneboard[all] @ ${SOURCE:-file://$GITHUB_WORKSPACE}"
          playwright install --with-deps chromium

      - name: Keep packed scenes between runs
        uses: actions/cache@v4
        with:
          path: build/cache
          key: sceneboard-${{ github.sha }}
          restore-keys: sceneboard-

      - run: sceneboard build --src snapshot --out site
      - run: sceneboard qa site

      - name: Publish
        if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
        env:
          HF_TOKEN: ${{ secrets.HF_TOKEN }}
          HF_SPACE: ${{ vars.HF_SPACE }}
        run: sceneboard publish site "$HF_SPACE"
