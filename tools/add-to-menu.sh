#!/bin/sh
# Puts Shieldbreak, with its icon, in the desktop's menu. Run it again if you move this folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
# A desktop entry escapes its command twice over, and doubles a percent sign.
quoted=$(printf %s "$here" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
mkdir -p "$menu"
cat > "$menu/shieldbreak.desktop" <<END
[Desktop Entry]
Type=Application
Name=Shieldbreak
Comment=Tactical battles in which every number explains itself
Exec="$quoted/shieldbreak"
Icon=$here/shieldbreak.png
Categories=Game;StrategyGame;
END
echo "Shieldbreak is in the menu. To take it out, delete $menu/shieldbreak.desktop"
