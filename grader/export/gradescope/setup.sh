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

has_prolog() { swipl -q -g 'current_prolog_flag(version, V), V >= 90000' -t halt 2>/dev/null; }

# The source is chosen first: the PPA's package holds files of Ubuntu's swi-prolog-core, and cannot be unpacked over it.
if [[ $(<language) == prolog ]] && ! has_prolog; then
    apt-get update -qq
    offered=$(LC_ALL=C apt-cache policy swi-prolog-nox | sed -n 's/^ *Candidate: \([0-9].*\)/\1/p')
    if ! dpkg --compare-versions "${offered:-0}" ge 9; then  # Ubuntu 22.04
        if command -v swipl >/dev/null; then apt-get remove -y -qq swi-prolog-core; fi
        install software-properties-common gpg-agent
        add-apt-repository -y ppa:swi-prolog/stable
    fi
    apt-get install -y -qq --no-install-recommends swi-prolog-nox
fi

$python -m venv venv
venv/bin/python -m pip install --quiet --disable-pip-version-check --requirement requirements.txt

# Works out the cases once, and stops the build if the solution does not get full marks here.
venv/bin/python -m grader.export.gradescope.autograder prepare ..
