# Add to .gitlab-ci.yml, and set CUPTR_PACKAGE to the URL where you keep the tarball of scripts/package.
cuptr:
  image: debian:12
  before_script:
    - apt-get update && apt-get install -y ca-certificates curl g++ git
    - curl --fail --location "$CUPTR_PACKAGE" | tar -xz --strip-components=1 -C /usr/local
  script:
    - cuptr check --cache-dir .cuptr-cache --baseline cuptr-baseline.json --format=gitlab -o code-quality.json || true
    - cuptr check --cache-dir .cuptr-cache --baseline cuptr-baseline.json
  cache:
    key: cuptr
    paths: [.cuptr-cache]
    when: always
  artifacts:
    when: always
    reports:
      codequality: code-quality.json
