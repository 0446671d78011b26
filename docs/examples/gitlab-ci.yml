# Copy gate.sh to ci/. Your configuration folder is sandbox/. The runner has the shell executor and
# runs as root on a host of its own, with sandbox-matrix on its PATH.
#
# Product files are code that runs as root. A merge request can rewrite its own .gitlab-ci.yml, so
# keep this file in another, protected project and name it as this project's "CI/CD configuration
# file". Lock the runner to this project.
variables:
  SANDBOX_MATRIX_HOST: ci-runner
  SANDBOX_MATRIX_REQUIRE: gvisor

sandbox-matrix:
  tags: [sandbox-host]
  timeout: 30 minutes
  resource_group: sandbox-host
  rules:
    # Never a fork's changes.
    - if: $CI_MERGE_REQUEST_ID && $CI_MERGE_REQUEST_SOURCE_PROJECT_ID != $CI_MERGE_REQUEST_PROJECT_ID
      when: never
    # Somebody reads the product files before they run.
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
      when: manual
      allow_failure: false
      variables:
        CANDIDATE: sandbox
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    # The baselines and the script come from the protected branch.
    - rm -rf protected matrix && mkdir protected
    - git fetch --depth=1 origin "refs/heads/$CI_DEFAULT_BRANCH"
    - git archive FETCH_HEAD ci sandbox | tar -x -C protected
    - protected/ci/gate.sh protected/sandbox matrix "${CANDIDATE:-}" -- -j2 --output-junit "$PWD/matrix/junit.xml"
  artifacts:
    when: always
    paths: [matrix/results, matrix/summary.md, matrix/regressions.sarif]
    reports:
      junit: matrix/junit.xml
