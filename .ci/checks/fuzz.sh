#!/usr/bin/env bash
# Fuzzes each file reader briefly.
exec "$(dirname "${BASH_SOURCE[0]}")/../../tests/fuzz/run" 3
