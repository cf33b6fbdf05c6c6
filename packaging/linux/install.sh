#!/bin/sh
# Installs the app in this folder for the current user, with its menu entry and the .focus file type.
# With --remove, takes all of that away again. Projects and settings lie elsewhere, and are never touched.
set -eu

here=$(cd "$(dirname "$0")" && pwd -P)
data=${XDG_DATA_HOME:-$HOME/.local/share}
app=$data/focus-studio
entry=$data/applications/focus-studio.desktop
icon=$data/icons/hicolor/256x256/apps/focus-studio.png
type=$data/mime/packages/focus-studio.xml

# A copy that fails half-way leaves the installed version as it was.
copy_app() {
  rm -rf "$app.new"
  cp -R "$here" "$app.new"
  rm -rf "$app"
  mv "$app.new" "$app"
}

register() {
  mkdir -p "$(dirname "$entry")" "$(dirname "$icon")" "$(dirname "$type")"
  cp "$app/resources/icon.png" "$icon"
  cp "$app/resources/file-type.xml" "$type"
  # An Exec value is unescaped twice: as a string, and then as a quoted argument.
  program=$(printf '%s' "$app/focus-studio" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
  cat >"$entry" <<ENTRY
[Desktop Entry]
Type=Application
Name=Focus Studio
Comment=Crawl every post of a web forum
Exec="$program" %f
Icon=focus-studio
Categories=Network;
MimeType=application/x-focus-project;
StartupWMClass=focus-studio
ENTRY
}

case "$*" in
  '')
    mkdir -p "$data"
    copy_app
    register
    echo "Focus Studio is in your applications menu. To remove it: \"$app/install.sh\" --remove"
    ;;
  --remove)
    rm -rf "$app" "$entry" "$icon" "$type"
    echo 'Focus Studio is removed. Your projects and settings are kept.'
    ;;
  *)
    echo "usage: $0 [--remove]" >&2
    exit 2
    ;;
esac

# A desktop that lacks these tools keeps no such caches.
update-mime-database "$data/mime" >/dev/null 2>&1 || true
update-desktop-database "$data/applications" >/dev/null 2>&1 || true
