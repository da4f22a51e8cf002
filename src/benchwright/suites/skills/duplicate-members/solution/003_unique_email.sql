INSERT INTO merge_log
SELECT id, keeper FROM (
    SELECT id, first_value(id) OVER (PARTITION BY lower(trim(email)) ORDER BY joined, id) AS keeper
    FROM members WHERE trim(email) <> ''
) WHERE id <> keeper;
CREATE TEMP VIEW gone AS SELECT new_id, members.* FROM merge_log JOIN members ON id = old_id;

UPDATE members SET newsletter = 0 WHERE id IN (SELECT new_id FROM gone WHERE NOT newsletter);
UPDATE members SET phone = (
    SELECT phone FROM gone WHERE new_id = members.id AND phone <> '' ORDER BY joined DESC
) WHERE coalesce(phone, '') = '';

UPDATE loans SET member_id = new_id FROM merge_log WHERE member_id = old_id;
UPDATE notes SET subject_id = new_id FROM merge_log WHERE subject = 'member' AND subject_id = old_id;
UPDATE members SET sponsor = nullif(new_id, id) FROM merge_log WHERE sponsor = old_id;
INSERT INTO holds SELECT new_id, tool_id, placed FROM holds JOIN merge_log ON member_id = old_id WHERE true
ON CONFLICT DO UPDATE SET placed = min(placed, excluded.placed);

DROP VIEW gone;
DELETE FROM members WHERE id IN (SELECT old_id FROM merge_log);
CREATE UNIQUE INDEX one_email ON members (lower(trim(email))) WHERE trim(email) <> '';
