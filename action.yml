name: quad-review
description: Reviews a pull request with several models, and fails the job on a blocking finding.

inputs:
  args:
    description: More flags for the gate, such as `--fail-on never`.
    default: ""
  comment:
    description: Whether to post on the pull request, and to remember findings between pushes.
    default: "true"
  token:
    description: "Needs `contents: read`, and `pull-requests: write` in order to post."
    default: ${{ github.token }}
  cache:
    description: Whether to keep the built gate, and its replies and history, in the Actions cache.
    default: "true"

runs:
  using: composite
  steps:
    - name: Identify this version
      id: version
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packages/quad-review/action/version.sh"'

    - name: Restore the built gate
      id: built
      if: inputs.cache == 'true'
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/quad-review
        key: quad-review-build-${{ steps.version.outputs.digest }}
    - name: Build the gate
      if: steps.built.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packages/quad-review/action/build.sh" "$RUNNER_TEMP/quad-review"'
    - name: Save the built gate
      if: inputs.cache == 'true' && steps.built.outputs.cache-hit != 'true'
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/quad-review
        key: quad-review-build-${{ steps.version.outputs.digest }}

    - name: Restore replies and history
      if: inputs.cache == 'true'
      uses: actions/cache/restore@v6
      with:
        path: ${{ steps.version.outputs.cache }}
        key: quad-review-data-${{ github.job }}-${{ strategy.job-index }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: quad-review-data-${{ github.job }}-${{ strategy.job-index }}-
    - name: Review
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
        GATE_ARGS: ${{ inputs.args }}
        GATE_COMMENT: ${{ inputs.comment }}
        MATRIX_INDEX: ${{ strategy.job-total > 1 && format('{0}', strategy.job-index) || '' }}
        HEAD_COMMIT: ${{ github.event.pull_request.head.sha || github.event.workflow_run.head_sha }}
        COMMENTED_ON: ${{ github.event.issue.pull_request && github.event.issue.number }}
      run: '"$GITHUB_ACTION_PATH/packages/quad-review/action/review.sh"'
    # Also after a BLOCK or an INCOMPLETE, which is when the job is run again.
    - name: Save replies and history
      if: always() && inputs.cache == 'true'
      uses: actions/cache/save@v6
      with:
        path: ${{ steps.version.outputs.cache }}
        key: quad-review-data-${{ github.job }}-${{ strategy.job-index }}-${{ github.run_id }}-${{ github.run_attempt }}
