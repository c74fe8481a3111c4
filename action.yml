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

runs:
  using: composite
  steps:
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/integrations/github-action.sh"'
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_BUILD_DIR: ${{ inputs.build-dir }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_DIFF: ${{ inputs.diff }}
        INPUT_EXCLUDE: ${{ inputs.exclude }}
        INPUT_ALLOW_PARTIAL: ${{ inputs.allow-partial }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_HTML: ${{ inputs.html }}
