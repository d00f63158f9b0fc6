#!/usr/bin/env bash
# What `cargo xtask setup` falls back to where apt-get cannot install QEMU or rustup has no targets.
# Usage: setup-debian.sh qemu | setup-debian.sh TRIPLE...
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

if [[ $1 == qemu ]]; then
  # Unpacking avoids a conflict between these packages and a newer qemu-utils.
  apt-get update -qq
  apt-cache depends qemu-system-{arm,misc,common,data} |
    sed -nE 's/.*Depends: ((lib|zlib).*)/\1/p' |
    DEBIAN_FRONTEND=noninteractive xargs apt-get install -qq --no-install-recommends
  apt-get download -qq qemu-system-{arm,misc,common,data}
  for package in ./*.deb; do dpkg-deb --extract "$package" /opt/qemu; done
  ln -sf /opt/qemu/usr/bin/qemu-system-{arm,riscv32} /usr/local/bin
  exit
fi

# Compile the standard library from the source that matches this compiler.
rustup component add rust-src
cargo init --quiet --lib --vcs none --name empty
echo '#![no_std]' >src/lib.rs
export RUSTC_BOOTSTRAP=1 RUSTFLAGS='-Zforce-unstable-if-unmarked -Cembed-bitcode=yes'
for triple; do
  cargo build --quiet --release --target "$triple" --target-dir built \
    -Zbuild-std=core,alloc -Zbuild-std-features=compiler-builtins-mem
  find "built/$triple" -regex '.*/lib\(core\|alloc\|compiler_builtins\)-[0-9a-f]+\.r\(lib\|meta\)' \
    -exec install -D -m 644 -t "$(rustc --print target-libdir --target "$triple")" {} +
done
