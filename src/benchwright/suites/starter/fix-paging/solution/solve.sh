sed -i 's|items // per_page|(items + per_page - 1) // per_page|' paging.py
echo "page_count now rounds up."
