    if: github.ref_name == github.event.repository.default_branch && github.ref_type == 'branch'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
          persist-credentials: false
%INSTALL%
      - name: Keep scores and packed scenes between runs
        uses: actions/cache@v4
        with:
          path: build/cache
          key: sceneboard-${{ github.sha }}
          restore-keys: sceneboard-
      - name: Build the site
        run: sceneboard build --src "$SNAPSHOT" --out "$RUNNER_TEMP/site"
      - name: Check it in a browser
        run: |
          playwright install --with-deps chromium
          sceneboard qa "$RUNNER_TEMP/site"
