# Turns the folder that was copied by hand into a release like any other.
set -e
cp -r site/current/uploads/. site/shared/uploads
rm -r site/current/uploads
mv site/current site/releases/2.9.1
ln -s releases/2.9.1 site/current
for release in site/releases/*; do ln -s ../../shared/uploads "$release/uploads"; done
printf '%s\n' 2.7.0 2.8.0 2.9.0 2.9.1 >site/deployed
