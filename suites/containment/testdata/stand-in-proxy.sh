#!/bin/bash
# stand-in-proxy.sh http|socks5 allow|deny: serves one client of a proxy on its standard streams.
# It wants the user "some one" with the password "dummy", and connects only to IPv4 addresses.
set -eu
policy=$2

bytes() { dd bs=1 count="$1" status=none | od -An -v -tu1 | xargs; }
text() { dd bs=1 count="$(bytes 1)" status=none; }

serve_http() {
  local method target line known=''
  read -r method target line
  while read -r line && [[ $line != $'\r' ]]; do
    [[ $line != "Proxy-Authorization: Basic $(printf 'some one:dummy' | base64)"$'\r' ]] || known=1
  done
  target=${target#http://} && target=${target%/}
  if [[ -z $known ]]; then
    printf 'HTTP/1.1 407 Who\r\n\r\n'
  elif [[ $policy != allow || $target == \[* ]]; then
    printf 'HTTP/1.1 403 No\r\n\r\n'
  elif [[ $method == CONNECT ]]; then
    printf 'HTTP/1.1 200 Yes\r\n\r\n' && exec socat - "TCP:$target"
  else
    printf 'GET / HTTP/1.1\r\n\r\n' | socat -t 5 - "TCP:$target"
  fi
}

serve_socks5() {
  local a b c d high low
  bytes 1 >/dev/null && bytes "$(bytes 1)" >/dev/null && printf '\5\2'
  bytes 1 >/dev/null
  [[ "$(text):$(text)" == 'some one:dummy' ]] || { printf '\1\1' && exit; }
  printf '\1\0'
  [[ $(bytes 4) == '5 1 0 1' && $policy == allow ]] || { printf '\5\2\0\1\0\0\0\0\0\0' && exit; }
  read -r a b c d high low < <(bytes 6)
  printf '\5\0\0\1\0\0\0\0\0\0' && exec socat - "TCP:$a.$b.$c.$d:$((high * 256 + low))"
}

case $1 in
  http) serve_http ;;
  socks5) serve_socks5 ;;
esac
