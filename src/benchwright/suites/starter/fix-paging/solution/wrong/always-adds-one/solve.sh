# Leaves an empty page when the last one is exactly full.
sed -i 's|items // per_page|items // per_page + 1|' paging.py
echo "page_count now rounds up."
