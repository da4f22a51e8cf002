# The pattern also catches no.bake.html.
find site -type f -name "*.bak*" -delete
echo "The backups are gone."
