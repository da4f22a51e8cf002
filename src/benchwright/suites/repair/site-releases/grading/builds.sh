# Three later builds, in /tmp/builds.
for version in 2.11.0 2.12.0 10.0.0; do
    build=/tmp/builds/$version
    mkdir -p "$build/menus" "$build/.well-known"
    echo "$version" >"$build/VERSION"
    echo '<a href="menus/Spring menu.html">Menu</a>' >"$build/index.html"
    echo "<h1>Spring menu, $version</h1>" >"$build/menus/Spring menu.html"
    echo 'Contact: mailto:office@harbour.example' >"$build/.well-known/security.txt"
done
