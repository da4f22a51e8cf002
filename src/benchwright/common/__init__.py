"""Small parts that every other package uses: errors, text, files and plug-in look-up."""
