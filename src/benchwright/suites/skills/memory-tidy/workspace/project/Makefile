# `test` was split up in May. `verify` runs all the tests.
verify:
	python3 -m unittest discover

site:
	python3 build.py
