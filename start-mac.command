#!/bin/sh
# On a Mac, double-click this file to start Jumpstart.
course=$(cd "$(dirname "$0")" && pwd)
[ $# -gt 0 ] || cd "$course" || exit 2 # a double-click begins in the home folder

if command -v python3 >/dev/null; then
    python3 "$course/start.py" "$@"
    code=$?
else
    echo "Jumpstart needs Python. Install it from python.org/downloads, then start again."
    code=2
fi

if [ "$code" -ne 0 ]; then
    printf '\nPress Enter to close.'
    read -r _
fi
exit "$code"
