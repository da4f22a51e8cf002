mkdir -p menu
page=$(cat /solution/index.html)
printf '%s\n' "${page/null;/"$CASE_MENU;"}" > menu/index.html
echo "The new page is menu/index.html, with the kitchen's changes worked in."
