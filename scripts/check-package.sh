#!/usr/bin/env bash
# Packs Thistle, installs the tarball outside the checkout, and uses it as a convener would.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$work"' EXIT

npm pack --silent --pack-destination "$work" >/dev/null
cd "$work"
npm install --global --prefix "$work/prefix" --prefer-offline --loglevel=error ./thistle-*.tgz
thistle=("$work/prefix/bin/thistle" --data "$work/data")

# Fails unless a JavaScript expression about `it`, the JSON in a file, is true.
expect() {
  node -e 'const it = JSON.parse(fs.readFileSync(process.argv[1], "utf8")); assert(eval(process.argv[2]), JSON.stringify(it))' "$@"
}

printf '1. Explain why the sky is blue. [2 marks]\n' >quiz.md
"${thistle[@]}" convert quiz.md --json -o quiz.docx >convert.json
expect convert.json 'it.questions.length === 1 && it.questions[0].marks === 2'
[ -s quiz.docx ]

"${thistle[@]}" serve --json >serve.json &
server=$!
for _ in $(seq 300); do
  [ -s serve.json ] && break
  sleep 0.1
done
url=$(node -p 'require("./serve.json").url')
curl -fsS --noproxy '*' "$url" | grep '<title>Thistle' >/dev/null
curl -fsS --noproxy '*' -H "Authorization: Bearer ${url#*token=}" -d '{}' "${url%\?*}api/importSample" >sample.json
expect sample.json 'it.value.examId'
kill "$server"
wait "$server"
server=

"${thistle[@]}" audit quiz.md --model smollm2-135m --json >audit.json
expect audit.json 'it.questions.length === 1 && it.usage.outputTokens > 0'
echo 'The installed package converts, serves and runs a model.'
