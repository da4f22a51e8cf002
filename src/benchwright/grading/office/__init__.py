"""Reading workbooks, documents, decks and PDFs that agents wrote, for checks and judges."""
