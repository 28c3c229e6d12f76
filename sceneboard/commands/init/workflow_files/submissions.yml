# Checks a pull request that adds a submission, and puts the report in the run's summary.
# It has no secret and may write nothing. Settings, gold and code come from the base branch.
# A maintainer adds the label replace-submission to let a team update its merged entry.
name: Check a submission

on:
  pull_request:
    types: [opened, synchronize, reopened, labeled]
    paths: [%PATHS%]

%SETTINGS%

concurrency:
  group: submission-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: benchmark
          lfs: true
          persist-credentials: false
      - uses: actions/checkout@v4
        with:
          path: pull
          fetch-depth: 2
          lfs: true
          persist-credentials: false
      - name: Find the one submission that it touches
        id: found
        working-directory: pull
        run: |
          top="$SNAPSHOT/submissions/"
          top="${top#./}"
          id=""
          git diff --name-only --no-renames -z HEAD^1 HEAD > "$RUNNER_TEMP/changed"
          while IFS= read -r -d '' path; do
            inside="${path#"$top"}"
            id="${id:-${inside%%/*}}"
            if [[ "$path" != "$top$id/"* || ! "$id" =~ ^[A-Za-z0-9][A-Za-z0-9._+-]*$ ]]; then
              echo "A submission may change one folder, named with a plain id, in \`$top\`, and nothing else." |
                tee -a "$GITHUB_STEP_SUMMARY"
              exit 2
            fi
          done < "$RUNNER_TEMP/changed"
          echo "id=$id" >> "$GITHUB_OUTPUT"
%INSTALL%
      - name: Check it
        env:
          ID: ${{ steps.found.outputs.id }}
          REPLACE: ${{ contains(github.event.pull_request.labels.*.name, 'replace-submission') && '--replace' || '' }}
        run: |
          sceneboard check "pull/$SNAPSHOT/submissions/$ID" --src "benchmark/$SNAPSHOT" ${REPLACE:+"$REPLACE"} \
            >> "$GITHUB_STEP_SUMMARY"
