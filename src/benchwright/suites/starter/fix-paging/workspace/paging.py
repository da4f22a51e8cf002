def page_count(items, per_page):
    """How many pages it takes to show all the items. No items need no pages."""
    return items // per_page
