# Builds the site, checks it in a browser and publishes it to GitHub Pages.
# In the repository's settings, under Pages, choose "GitHub Actions" as the source.
name: Publish to GitHub Pages

on:
  push:
  workflow_dispatch:

%SETTINGS%

concurrency:
  group: pages-${{ github.ref }}

jobs:
  build:
%BUILD%
      - uses: actions/upload-pages-artifact@v3
        with:
          path: ${{ runner.temp }}/site

  # Only this job may write, and it reads no file of the snapshot.
  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
