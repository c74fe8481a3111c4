name: cuptr
description: Find CUDA pointer bugs, and show them as annotations

inputs:
  paths:
    description: Files and folders to check, one a line. By default the whole checkout, or the whole database.
    default: ""
  build-dir:
    description: The folder that holds compile_commands.json.
    default: ""
  baseline:
    description: A file from `cuptr check --write-baseline`, whose findings are left out.
    default: ""
  diff:
    description: A git revision. Only findings whose trace touches a line changed since then are reported.
    default: ""
  exclude:
    description: Globs of files and folders to leave out, one a line.
    default: ""
  allow-partial:
    description: Globs of files that may be read only in part, one a line. Any other such file fails the step.
    default: ""
  args:
    description: More arguments for `cuptr check`, separated by white space.
    default: ""
  sarif:
    description: A file to write SARIF to, for code scanning.
    default: ""
  html:
    description: A file to write the HTML report to.
    default: ""
  package:
    description: >-
      The path or URL of a tarball from scripts/package. By default a cuptr on the PATH, or else the tarball
      of this action's release, or else one that is built once and cached.
    default: ""

runs:
  using: composite
  steps:
    - id: find
      shell: bash
      run: '"$GITHUB_ACTION_PATH/integrations/find-cuptr.sh" --describe >>"$GITHUB_OUTPUT"'
      env:
        CUPTR_PACKAGE: ${{ inputs.package }}
        CUPTR_REPOSITORY: ${{ github.server_url }}/${{ github.action_repository }}
        CUPTR_TAG: ${{ github.action_ref }}
    - id: restore
      if: steps.find.outputs.key
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.find.outputs.folder }}
        key: ${{ steps.find.outputs.key }}
    - id: install
      shell: bash
      run: |
        cuptr=$("$GITHUB_ACTION_PATH/integrations/find-cuptr.sh")
        echo "cuptr=$cuptr" >>"$GITHUB_OUTPUT"
      env:
        CUPTR_PACKAGE: ${{ steps.find.outputs.package }}
    # Saved at once, since findings fail the job.
    - if: steps.find.outputs.key && steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.find.outputs.folder }}
        key: ${{ steps.find.outputs.key }}
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/integrations/github-action.sh"'
      env:
        CUPTR: ${{ steps.install.outputs.cuptr }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_BUILD_DIR: ${{ inputs.build-dir }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_DIFF: ${{ inputs.diff }}
        INPUT_EXCLUDE: ${{ inputs.exclude }}
        INPUT_ALLOW_PARTIAL: ${{ inputs.allow-partial }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_HTML: ${{ inputs.html }}
