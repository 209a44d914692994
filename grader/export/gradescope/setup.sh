#!/usr/bin/env bash
# Gradescope runs this once, as root, while it builds the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"
export DEBIAN_FRONTEND=noninteractive

install() {
    if [[ $(dpkg-query --status "$@" 2>/dev/null | grep -c "^Status: install ok installed") != "$#" ]]; then
        apt-get update -qq
        apt-get install -y -qq --no-install-recommends "$@"
    fi
}

python=/usr/bin/python3
install python3 python3-venv bubblewrap libseccomp2
if ! $python -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then  # Ubuntu 22.04
    python=/usr/bin/python3.11
    install python3.11 python3.11-venv
fi

if [[ $(<language) == prolog ]]; then
    install swi-prolog-nox
    if ! swipl -q -g 'current_prolog_flag(version, V), V >= 90000' -t halt 2>/dev/null; then  # Ubuntu 22.04
        install software-properties-common gpg-agent
        add-apt-repository -y ppa:swi-prolog/stable
        apt-get install -y -qq --no-install-recommends swi-prolog-nox
    fi
fi

$python -m venv venv
venv/bin/python -m pip install --quiet --disable-pip-version-check --requirement requirements.txt

# Works out the cases once, and stops the build if the solution does not get full marks here.
venv/bin/python -m grader.export.gradescope.autograder prepare ..
