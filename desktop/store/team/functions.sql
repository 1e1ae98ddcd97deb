-- Every write. It is run again at each upgrade. A refusal's message is a key, which the desk puts into words.

CREATE OR REPLACE FUNCTION demand(holds boolean, refusal text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF holds IS NOT TRUE THEN RAISE insufficient_privilege USING MESSAGE = refusal; END IF;
END $$;

CREATE OR REPLACE FUNCTION sha(content text) RETURNS text LANGUAGE sql IMMUTABLE
AS $$ SELECT encode(sha256(convert_to(content, 'UTF8')), 'hex') $$;

CREATE OR REPLACE FUNCTION record(kind text, subject text, content text) RETURNS bigint
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    entry log;
    salt text := replace(gen_random_uuid()::text, '-', '');
BEGIN
    SELECT seq + 1, hash INTO entry.seq, entry.previous FROM log_head FOR UPDATE;
    entry.at := to_char(clock_timestamp() AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"+00:00"');
    entry.person := session_user;
    entry.kind := kind;
    entry.subject := subject;
    entry.digest := sha(salt || content);
    entry.hash := sha(concat_ws(chr(31), entry.seq, entry.at, entry.person, kind, subject, entry.digest, entry.previous));
    INSERT INTO log VALUES (entry.*);
    INSERT INTO log_content VALUES (entry.seq, salt, content);
    UPDATE log_head SET seq = entry.seq, hash = entry.hash;
    RETURN entry.seq;
END $$;

CREATE OR REPLACE FUNCTION announce(draft_id text, entry bigint) RETURNS void LANGUAGE sql SET search_path FROM CURRENT AS $$
    UPDATE draft_people SET changed = entry WHERE draft = draft_id;
    SELECT pg_notify('countersign_' || left(sha(person), 32), '') FROM draft_people WHERE draft = draft_id;
$$;

CREATE OR REPLACE FUNCTION texts(list jsonb) RETURNS text[] LANGUAGE sql IMMUTABLE
AS $$ SELECT ARRAY(SELECT jsonb_array_elements_text(list)) $$;

CREATE OR REPLACE FUNCTION key_of(name text) RETURNS text LANGUAGE sql IMMUTABLE
AS $$ SELECT lower(regexp_replace(name COLLATE "C", '[\s_-]', '', 'g')) $$;

CREATE OR REPLACE FUNCTION size_of(cell jsonb) RETURNS numeric LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE WHEN jsonb_typeof(cell) = 'number' OR bare ~ '^-?[0-9]{1,30}(\.[0-9]{1,30})?$'
        THEN abs(bare::numeric) ELSE 0 END
    FROM translate(cell#>>'{}', ' ,$¥€£', '') AS bare
$$;

CREATE OR REPLACE FUNCTION domains_of(changed jsonb) RETURNS text[] LANGUAGE sql IMMUTABLE AS $$
    SELECT ARRAY(SELECT lower(domain[1]) FROM regexp_matches(
        concat_ws(',', changed#>>'{after,to}', changed#>>'{after,cc}', changed#>>'{after,bcc}'), '@([^,;\s]*)', 'g'
    ) AS domain)
$$;

-- A draft is its own first part.
CREATE OR REPLACE FUNCTION parts_of(draft jsonb) RETURNS TABLE (part jsonb, place bigint) LANGUAGE sql IMMUTABLE
AS $$ SELECT draft - 'more', 0 UNION ALL SELECT * FROM jsonb_array_elements(draft->'more') WITH ORDINALITY $$;

CREATE OR REPLACE FUNCTION rows_of(draft jsonb) RETURNS TABLE (target jsonb, place bigint, r jsonb)
LANGUAGE sql IMMUTABLE SET search_path FROM CURRENT
AS $$ SELECT (part->'change') - 'rows', place, r FROM parts_of(draft), jsonb_array_elements(part#>'{change,rows}') AS r $$;

-- What a step must leave as it was, in every part. At most the rows of a change are ever free.
CREATE OR REPLACE FUNCTION fixed(draft jsonb, free text[]) RETURNS jsonb LANGUAGE sql IMMUTABLE SET search_path FROM CURRENT AS $$
    SELECT jsonb_agg(
        (CASE WHEN 'rows' = ANY (free) THEN part #- '{change,rows}' ELSE part END) - free ORDER BY place
    ) FROM parts_of(draft)
$$;

CREATE OR REPLACE FUNCTION names_at(address text) RETURNS SETOF text LANGUAGE sql STABLE SET search_path FROM CURRENT
AS $$ SELECT key_of(key) FROM policy, jsonb_each(addresses) WHERE value ? address $$;

CREATE OR REPLACE FUNCTION is_known(draft jsonb) RETURNS boolean LANGUAGE sql STABLE SET search_path FROM CURRENT AS $$
    SELECT key_of(draft#>>'{change,connection}') = ANY (unplaced || '{files,sample,documents}')
        OR EXISTS (SELECT FROM names_at(draft->>'address'))
    FROM policy
$$;

-- An unknown system may be any of those that have no address yet.
CREATE OR REPLACE FUNCTION covers(rule jsonb, draft jsonb) RETURNS boolean LANGUAGE sql STABLE SET search_path FROM CURRENT AS $$
    SELECT coalesce(key_of(rule->>'dataset') = key_of(draft#>>'{change,dataset}'), true) AND (
        named IS NULL OR named = key_of(draft#>>'{change,connection}') OR named IN (SELECT names_at(draft->>'address'))
        OR (named = ANY (unplaced) AND NOT is_known(draft))
    )
    FROM policy, key_of(rule->>'connection') AS named
$$;

-- The twin of approvals/rules.py, so that a desk cannot leave a signer off.
CREATE OR REPLACE FUNCTION applies(rule jsonb, draft jsonb) RETURNS boolean LANGUAGE sql STABLE SET search_path FROM CURRENT AS $$
    SELECT EXISTS (SELECT FROM parts_of(draft) WHERE part#>'{change,rows}' <> '[]' AND covers(rule, part))
        AND coalesce(sum(CASE WHEN part->'is_message' = 'true' THEN greatest(cardinality(domains_of(r)), 1) ELSE 1 END)
            > (rule->>'more_records_than')::int, true)
        AND (rule->'operations' = '[]' OR bool_or(rule->'operations' ? (r->>'op')))
        AND (rule->'fields' = '[]' OR bool_or(EXISTS (
            SELECT FROM jsonb_object_keys((r->'before') || (r->'after')) AS field, unnest(texts(rule->'fields')) AS named
            WHERE key_of(field) = key_of(named)
        )))
        AND coalesce(round(sum((
            SELECT coalesce(max(size_of(value)), 0)
            FROM unnest(ARRAY[r->'before', r->'after', part->'context'->(r->>'record')]) AS side, jsonb_each(side)
            WHERE key_of(key) = key_of(rule->>'amount_field')
        )), 6) > (rule->>'amount_above')::numeric, true)
        AND (rule->'outside_domains' = '[]'
            OR bool_or(NOT domains_of(r) <@ texts(lower(rule->>'outside_domains')::jsonb)))
    FROM (
        SELECT draft UNION ALL
        SELECT body::jsonb FROM drafts
        WHERE turn = draft->>'turn' AND id <> draft->>'id' AND body::jsonb->>'requester' = draft->>'requester'
            AND state NOT IN ('rejected', 'withdrawn', 'expired', 'stale', 'not_done')
    ) AS request (whole), parts_of(whole), jsonb_array_elements(part#>'{change,rows}') AS r
    WHERE covers(rule, part)
$$;

CREATE OR REPLACE FUNCTION signer_for(named text, requester text) RETURNS text
LANGUAGE plpgsql STABLE SET search_path FROM CURRENT AS $$
DECLARE
    above text := (SELECT boss FROM people WHERE id = requester);
    person people;
BEGIN
    IF starts_with(named, 'role:') THEN
        PERFORM FROM people WHERE active AND id <> requester AND substr(named, 6) = ANY (roles);
        IF FOUND THEN RETURN named; END IF;
        named := 'boss';
    END IF;
    named := CASE named
        WHEN 'boss' THEN above
        WHEN 'boss of boss' THEN coalesce((SELECT boss FROM people WHERE id = above), above)
        ELSE named END;
    LOOP
        SELECT * INTO person FROM people WHERE id = named;
        IF person.holder IS DISTINCT FROM requester THEN RETURN person.holder; END IF;
        named := person.boss;
    END LOOP;
END $$;

CREATE OR REPLACE FUNCTION unsigned_seats(draft jsonb) RETURNS SETOF text LANGUAGE sql IMMUTABLE AS $$
    SELECT s->>'person' FROM jsonb_array_elements(draft->'signers') AS s
    EXCEPT SELECT s->>'seat' FROM jsonb_array_elements(draft->'signatures') AS s
$$;

-- A deputy stands in for one signer at most, and not where they sign in their own right.
CREATE OR REPLACE FUNCTION open_to_me(draft jsonb) RETURNS SETOF text LANGUAGE sql STABLE SET search_path FROM CURRENT AS $$
    SELECT seat FROM seats()
    WHERE draft->>'state' = 'waiting' AND draft->>'requester' <> me() AND seat IN (SELECT unsigned_seats(draft))
        AND (by_right OR NOT (
            draft->'signatures' @> jsonb_build_array(jsonb_build_object('person', me()))
            OR EXISTS (SELECT FROM seats() own WHERE own.by_right AND own.seat IN (SELECT unsigned_seats(draft)))
        ))
$$;

CREATE OR REPLACE FUNCTION check_signature(earlier jsonb, draft jsonb) RETURNS void
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    signature jsonb := draft->'signatures'->-1;
BEGIN
    PERFORM demand((draft->'signatures') - -1 = earlier AND signature->>'person' = me(), 'not yours');
    PERFORM demand(signature#>>'{title,label}' = (SELECT title FROM people WHERE id = me()), 'policy');
    PERFORM demand((signature->>'at')::timestamptz BETWEEN now() - interval '1 hour' AND now() + interval '1 hour', 'clock');
    PERFORM demand(EXISTS (SELECT FROM rows_of(draft)), 'altered');
    PERFORM demand((draft->>'state' = 'waiting') = EXISTS (SELECT FROM unsigned_seats(draft)), 'not yours');
END $$;

-- Returns the keys that this step may change. Anything else must be as it was.
CREATE OR REPLACE FUNCTION check_step(old jsonb, new jsonb) RETURNS text[] LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    was text := old->>'state';
    becomes text := new->>'state';
    mine boolean := old->>'requester' = me();
    deciding boolean := EXISTS (SELECT FROM open_to_me(old));
    expired boolean := was IN ('waiting', 'approved') AND (old->>'expires_at')::timestamptz < now();
BEGIN
    PERFORM demand(NOT expired OR becomes = 'expired', 'expired');
    IF was = 'draft' AND becomes IN ('waiting', 'approved') THEN
        PERFORM demand(mine AND new#>>'{signatures,0,seat}' = me(), 'not yours');
        PERFORM check_signature('[]', new);
        PERFORM demand(new#>>'{requester_title,label}' = new#>>'{signatures,0,title,label}', 'policy');
        PERFORM demand((new->>'expires_at')::timestamptz <= now() + expiry + interval '1 hour', 'policy') FROM policy;
        -- A desk sees more than the store does, so it may ask for more, of those whom some rule names.
        PERFORM demand(
            ARRAY(SELECT unsigned_seats(new)) @> coalesce(array_agg(signer) FILTER (WHERE needed), '{}')
                AND ARRAY(SELECT unsigned_seats(new)) <@ coalesce(array_agg(signer), '{}'),
            'policy'
        ) FROM (
            SELECT named, applies(rule, new) FROM policy, jsonb_array_elements(rules) AS rule,
                unnest(texts(rule->'signers')) AS named
            UNION ALL SELECT 'boss', true FROM parts_of(new) WHERE part#>'{change,rows}' <> '[]' AND NOT is_known(part)
        ) AS asked (named, needed), signer_for(named, me()) AS signer WHERE signer IS NOT NULL;
        RETURN '{address,signatures,signers,expires_at,note,reason,evidence,context,described,oddities,requester_title}';
    ELSIF was = 'waiting' AND becomes IN ('waiting', 'approved') THEN
        PERFORM demand(new->'signatures'->-1->>'seat' IN (SELECT open_to_me(old)), 'not yours');
        PERFORM check_signature(old->'signatures', new);
        PERFORM demand(NOT EXISTS (
            SELECT place, r FROM rows_of(new) EXCEPT ALL SELECT place, r FROM rows_of(old)
        ), 'altered');
        RETURN '{signatures,rows,note}';
    ELSIF was IN ('draft', 'waiting', 'approved') AND becomes = 'draft' THEN
        PERFORM demand(mine OR deciding, 'not yours');
        PERFORM demand(new->'signatures' = '[]', 'altered');
        RETURN '{signatures,signers,rows,edits,note,described,oddities,template}';
    ELSIF was IN ('draft', 'waiting') AND becomes IN ('rejected', 'stale') THEN
        PERFORM demand(mine OR deciding, 'not yours');
        RETURN '{note}';
    END IF;
    PERFORM demand(mine, 'not yours');
    IF (was IN ('draft', 'waiting', 'approved') AND becomes = 'withdrawn') OR (expired AND becomes = 'expired') THEN
        RETURN '{}';
    ELSIF was IN ('approved', 'running') AND becomes = 'running' THEN
        RETURN '{skipped}';
    END IF;
    PERFORM demand(
        was IN ('running', 'unknown') AND becomes IN ('done', 'accepted', 'partly_done', 'not_done', 'stale', 'unknown'),
        'altered'
    );
    RETURN '{receipt}';
END $$;

DROP FUNCTION IF EXISTS claim;
CREATE FUNCTION claim(draft_id text, whole jsonb) RETURNS void LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    -- A desk that died while writing must not hold its records for ever.
    DELETE FROM claims WHERE since < now() - interval '15 minutes';
    INSERT INTO claims
    SELECT DISTINCT sha(concat_ws(chr(31), target->>'account', target->>'dataset', r->>'record')), draft_id
    FROM rows_of(whole) WHERE r->>'record' IS NOT NULL ORDER BY 1;
EXCEPTION WHEN unique_violation THEN
    PERFORM demand(false, 'busy');
END $$;

CREATE OR REPLACE FUNCTION save_draft(sent text, kind text, content text) RETURNS boolean
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
DECLARE
    new jsonb := sent;
    draft_id text := new->>'id';
    becomes text := new->>'state';
    old jsonb;
    free text[];
BEGIN
    PERFORM demand(me() IS NOT NULL, 'not a member');
    PERFORM pg_advisory_xact_lock(hashtextextended(draft_id, 0));
    SELECT body INTO old FROM drafts WHERE id = draft_id;
    IF NOT FOUND THEN
        PERFORM demand(becomes IN ('waiting', 'approved') AND new->'receipt' = 'null', 'altered');
        old := new || '{"state": "draft"}';
    ELSIF (old->>'revision')::int + 1 IS DISTINCT FROM (new->>'revision')::int THEN
        RETURN false;
    END IF;
    free := check_step(old, new) || '{state,revision}';
    PERFORM demand(fixed(old, free) = fixed(new, free), 'altered');
    -- The log must call the step what it is.
    PERFORM demand(content::jsonb->>'state' = becomes AND CASE
        WHEN becomes IN ('waiting', 'approved') THEN kind = 'signature'
        WHEN becomes = 'running' THEN kind = 'intent'
        WHEN old->>'state' IN ('running', 'unknown') THEN kind = 'receipt'
        ELSE kind IN ('edit', 'decision') END, 'altered');
    IF old->>'state' = 'approved' AND becomes = 'running' THEN
        PERFORM claim(draft_id, new);
    ELSIF becomes <> 'running' THEN
        DELETE FROM claims WHERE draft = draft_id;
    END IF;
    INSERT INTO drafts VALUES (draft_id, (new->>'revision')::int, becomes, sent)
    ON CONFLICT (id) DO UPDATE SET revision = excluded.revision, state = excluded.state, body = excluded.body;
    INSERT INTO draft_people
    SELECT draft_id, s->>'person', true, 0 FROM jsonb_array_elements(new->'signers') AS s WHERE becomes = 'waiting'
    UNION ALL SELECT draft_id, me(), false, 0
    ON CONFLICT DO NOTHING;
    INSERT INTO sightings SELECT part->>'address', me(), part#>>'{change,connection}' FROM parts_of(new)
    WHERE new->>'requester' = me() AND part ? 'address' AND NOT is_known(part) ON CONFLICT DO NOTHING;
    PERFORM announce(draft_id, record(kind, draft_id, content));
    RETURN true;
END $$;

CREATE OR REPLACE FUNCTION place_systems() RETURNS void LANGUAGE sql SET search_path FROM CURRENT AS $$
    UPDATE policy SET addresses = coalesce(body::jsonb->'systems', '{}');
    UPDATE policy SET unplaced = ARRAY(
        SELECT key_of(name) FROM (
            SELECT jsonb_array_elements(rules || (body::jsonb->'permissions'))->>'connection'
            UNION SELECT jsonb_object_keys(addresses || coalesce(body::jsonb->'tools', '{}'))
            UNION SELECT body::jsonb->>'connection'
        ) AS named (name) WHERE name <> ''
        EXCEPT SELECT key_of(key) FROM jsonb_each(addresses) WHERE value <> '[]'
        EXCEPT SELECT unnest('{files,sample,documents}'::text[])
    );
$$;

CREATE OR REPLACE FUNCTION put_policy(number int, sent text, holders jsonb) RETURNS void
LANGUAGE sql SET search_path FROM CURRENT AS $$
    DELETE FROM policy;
    INSERT INTO policy VALUES (number, sent, sent::jsonb->'rules', (sent::jsonb->>'expiry_days')::float * interval '1 day');
    SELECT place_systems();
    DELETE FROM people;
    INSERT INTO people
    SELECT id, title->>'label', boss, coalesce(holders->>id, id), admin, active, deputy, away_from, away_until,
        texts(roles)
    FROM jsonb_to_recordset(sent::jsonb->'people') AS given (
        id text, title jsonb, boss text, admin boolean, active boolean, deputy text, away_from date, away_until date,
        roles jsonb
    );
    SELECT record('policy', 'policy', sent), pg_notify('countersign', '');
$$;

CREATE OR REPLACE FUNCTION save_policy(number int, sent text, holders jsonb) RETURNS boolean
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
BEGIN
    PERFORM demand(is_admin(), 'not an admin');
    LOCK policy IN EXCLUSIVE MODE;
    IF number IS DISTINCT FROM (SELECT version + 1 FROM policy) THEN RETURN false; END IF;
    PERFORM put_policy(number, sent, holders);
    RETURN true;
END $$;

CREATE OR REPLACE FUNCTION report_systems(names jsonb) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path FROM CURRENT AS $$
    SELECT demand(me() IS NOT NULL, 'not a member');
    DELETE FROM sightings WHERE person = me();
    INSERT INTO sightings SELECT left(key, 500), me(), left(value, 60) FROM jsonb_each_text(names) LIMIT 200;
$$;

CREATE OR REPLACE FUNCTION leave(content text) RETURNS void LANGUAGE sql SECURITY DEFINER SET search_path FROM CURRENT AS $$
    SELECT demand(me() IS NOT NULL, 'not a member');
    SELECT record('leaving', me(), content::jsonb::text);
$$;

CREATE OR REPLACE FUNCTION erase(subjects text[], before text) RETURNS int
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
DECLARE
    entries bigint[];
    entry bigint;
    erased text;
BEGIN
    PERFORM demand(is_admin(), 'not an admin');
    entries := ARRAY(
        SELECT seq FROM log JOIN log_content USING (seq) LEFT JOIN drafts ON id = subject
        WHERE subject = ANY (subjects) AND at < before AND kind <> 'erasure'
            AND coalesce(state, '') NOT IN ('draft', 'waiting', 'approved', 'running', 'unknown')
    );
    IF entries = '{}' THEN RETURN 0; END IF;
    DELETE FROM log_content WHERE seq = ANY (entries);
    entry := record('erasure', 'log', to_json(entries)::text);
    FOR erased IN
        UPDATE drafts SET revision = revision + 1, body = jsonb_set(
            body::jsonb - '{request,reason,note,cautions,evidence,context,edits,receipt,described}'::text[]
                - '{more,oddities,held_back,template,quotes,passed_over}'::text[]
                || jsonb_build_object('erased', true, 'revision', revision + 1),
            '{change,rows}', jsonb_build_array(jsonb_build_object('op', coalesce(body::jsonb#>>'{change,rows,0,op}', 'update')))
        )::text
        WHERE id IN (SELECT subject FROM log WHERE seq = ANY (entries)) RETURNING id
    LOOP
        PERFORM announce(erased, entry);
    END LOOP;
    RETURN cardinality(entries);
END $$;

-- A login that the policy does not list can call these, and gets no row and no write.
REVOKE ALL ON ALL TABLES IN SCHEMA countersign FROM PUBLIC;
REVOKE ALL ON ALL FUNCTIONS IN SCHEMA countersign FROM PUBLIC;
GRANT USAGE ON SCHEMA countersign TO PUBLIC;
GRANT SELECT ON format, policy, drafts, draft_people, log, log_content, log_head, sightings TO PUBLIC;
GRANT EXECUTE ON FUNCTION me, is_admin, seats, save_draft, save_policy, report_systems, leave, erase TO PUBLIC;

-- For a store that is being upgraded.
SELECT place_systems();
