# Add to .gitlab-ci.yml, and set CUPTR_DEB_URL to where you keep the package that cpack made.
cuptr:
  image: debian:12
  before_script:
    - apt-get update && apt-get install -y ca-certificates curl
    - curl --fail --location -o /tmp/cuptr.deb "$CUPTR_DEB_URL"
    - apt-get install -y /tmp/cuptr.deb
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
