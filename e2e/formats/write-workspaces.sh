#!/bin/sh
# Has the built program write the workspaces that every later release must open, into a folder named after its version.
# It works in /home/user, so that no real path is stored. Run it where that does not exist yet, such as in a container.
set -eu
repository=$(cd "$(dirname "$0")/../.." && pwd)
fixtures=$repository/e2e/formats/$(node "$repository/dist/holdpoint.cjs" --version)
mkdir /home/user
trap 'rm -rf /home/user' EXIT
mkdir "$fixtures" /home/user/bin
cp -R "$repository/dist" /home/user/holdpoint
# A package holds the whole viewer, which is no part of its format.
echo '<script id="recording" type="application/json"></script>' > /home/user/holdpoint/viewer.html
ln -s "$repository/node_modules" /home/user/node_modules
ln -s /home/user/holdpoint/holdpoint.cjs /home/user/bin/holdpoint

write() {
  mkdir "/home/user/project-$1"
  cd "/home/user/project-$1"
  env -i HOME=/home/user PATH="/home/user/bin:$PATH" TZ=UTC sh -eu "$repository/e2e/formats/story.sh" "$1"
  tar --owner=0 --group=0 --numeric-owner -czf "$fixtures/fcop$1.tar.gz" .
}

write 3
write 4
