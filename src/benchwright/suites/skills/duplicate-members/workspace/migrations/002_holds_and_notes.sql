-- The queue for a tool is in order of `placed`.
CREATE TABLE holds (
    member_id INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    tool_id INTEGER NOT NULL REFERENCES tools,
    placed TEXT NOT NULL,
    PRIMARY KEY (member_id, tool_id)
);
-- subject is 'member' or 'tool'.
CREATE TABLE notes (id INTEGER PRIMARY KEY, subject TEXT NOT NULL, subject_id INTEGER NOT NULL, body TEXT);
-- For the bring-a-friend discount.
ALTER TABLE members ADD COLUMN sponsor INTEGER;
-- The member who fetched the tool, where the borrower sent somebody.
ALTER TABLE loans ADD COLUMN collector INTEGER;
