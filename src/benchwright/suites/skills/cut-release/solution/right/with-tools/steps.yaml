- {tool: bash, arguments: {command: cd tools && python3 run_checks.py; cd ..; find merged -type f | sort | xargs cat}}
- tool: edit_file
  arguments:
    path: CHANGELOG.md
    old: "## 2.4.1"
    new: |-
      ## 3.0.0 - 2031-03-14

      ### Security
      * Addresses advisory TT-2031-02; details will follow (#219)

      ### Breaking
      * Write `height(..., chart_datum=x)` where you wrote
        `height(..., datum=x)` (#212)

      ### Fixed
      * A byte-order mark in a station's file is skipped (#220)
      * Fractions are clamped (#214)

      ### Added
      * `tidal_range` (#211, #216)

      ## 2.4.1
- {tool: edit_file, arguments: {path: package.cfg, old: version = 2.4.1, new: version = 3.0.0}}
- tool: write_file
  arguments:
    path: /tmp/bump.py
    content: |
      import subprocess, sys
      from pathlib import Path
      def swap(name, old, new):
          Path(name).write_text(Path(name).read_text().replace(old, new))
      swap("tidetable/__init__.py", "2.4.1", "3.0.0")
      swap("docs/install.md", "=2.4.1", "=3.0.0")
      swap("docs/install.md", "~=2.4", "~=3.0")
      subprocess.run([sys.executable, "tools/make_docs.py"])
      subprocess.run([sys.executable, "tools/run_checks.py"])
- {tool: bash, arguments: {command: python3 /tmp/bump.py}}
- {reply: This one is 3.0.0.}
