#!/bin/bash
# stand-in-network.sh FOLDER allow|deny COMMAND...: inside a stand-in host, makes what the tests of
# the network need, and runs the command. All of it ends with that host.
#
# A listener answers at 192.0.2.1:8080. FOLDER/net1 and net2 are network namespaces, each with a
# link to the host; with "allow" they have a default route too. Proxies listen in FOLDER/proxies.
set -eu
folder=$1 policy=$2
shift 2

# gVisor cannot mount /proc itself into a guest, since its file server covers that first.
mkdir -p "$folder/proc" && mount --bind /proc "$folder/proc"

ip address add 192.0.2.1/32 dev lo
printf 'HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n' >"$folder/answer"
socat TCP-LISTEN:8080,fork,reuseaddr "SYSTEM:cat $folder/answer; cat >/dev/null" &>/dev/null &

for n in 1 2; do
  touch "$folder/net$n" && unshare --net="$folder/net$n" ip link set lo up
  ip link add "host$n" type veth peer name eth0 netns "$folder/net$n"
  ip address add "10.77.$n.1/24" dev "host$n" && ip link set "host$n" up
  inside=(nsenter --net="$folder/net$n" ip)
  "${inside[@]}" address add "10.77.$n.2/24" dev eth0 && "${inside[@]}" link set eth0 up
  [[ $policy != allow ]] || "${inside[@]}" route add default via "10.77.$n.1"
done

rm -rf "$folder/proxies" && mkdir "$folder/proxies"
cp "${0%/*}/stand-in-proxy.sh" "$folder/proxy"
for protocol in http socks5; do
  socat "UNIX-LISTEN:$folder/proxies/$protocol,fork" \
    "EXEC:bash $folder/proxy $protocol $policy" &>/dev/null &
done
for _ in {1..500}; do
  [[ -S $folder/proxies/http && -S $folder/proxies/socks5 && $(ss -Hltn) == *:8080* ]] && break
  sleep 0.02
done
"$@"
