SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.alert_deliveries (
    claim_id character varying NOT NULL,
    rule character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    attempts integer NOT NULL,
    due_at timestamp with time zone,
    delivered_at timestamp with time zone,
    error character varying
);
CREATE TABLE public.audit_posts (
    audit bigint NOT NULL,
    "position" integer NOT NULL,
    post bigint NOT NULL,
    stratum character varying NOT NULL,
    id_key character varying NOT NULL,
    text_key character varying NOT NULL
);
CREATE TABLE public.audits (
    number bigint NOT NULL,
    seed bigint NOT NULL,
    filters json NOT NULL,
    sizes json NOT NULL
);
CREATE SEQUENCE public.audits_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.audits_number_seq OWNED BY public.audits.number;
CREATE TABLE public.backfills (
    number bigint NOT NULL,
    key character varying NOT NULL,
    file character varying NOT NULL,
    started_at timestamp with time zone NOT NULL
);
CREATE SEQUENCE public.backfills_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.backfills_number_seq OWNED BY public.backfills.number;
CREATE TABLE public.buckets (
    width integer NOT NULL,
    start bigint NOT NULL,
    name character varying NOT NULL,
    value bigint NOT NULL
);
CREATE TABLE public.changes (
    number bigint NOT NULL,
    kind character varying NOT NULL,
    subject character varying NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE public.claims (
    id character varying NOT NULL,
    text character varying,
    vector bytea,
    context character varying,
    obstacle character varying,
    seen_through bigint,
    merged_into character varying,
    verdict_id bigint,
    first_seen_at timestamp with time zone NOT NULL,
    last_seen_at timestamp with time zone NOT NULL,
    searchable character varying,
    typed_for character varying,
    revision integer DEFAULT 1 NOT NULL,
    narrative_id character varying,
    founds character varying
);
ALTER TABLE ONLY public.claims ALTER COLUMN text SET STATISTICS 0;
ALTER TABLE ONLY public.claims ALTER COLUMN searchable SET STATISTICS 0;
ALTER TABLE ONLY public.claims ALTER COLUMN typed_for SET STATISTICS 0;
CREATE TABLE public.claimstream_schema (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.counters (
    name character varying NOT NULL,
    value bigint NOT NULL
);
CREATE TABLE public.cursors (
    key character varying NOT NULL,
    name character varying NOT NULL,
    "position" character varying NOT NULL,
    moved_at timestamp with time zone NOT NULL
);
CREATE TABLE public.deployment (
    name character varying NOT NULL,
    value character varying NOT NULL
);
CREATE TABLE public.evidence_holdings (
    origin character varying NOT NULL,
    item bigint NOT NULL,
    run character varying NOT NULL
);
CREATE TABLE public.evidence_items (
    key bigint NOT NULL,
    digest character varying NOT NULL,
    kind character varying NOT NULL,
    id character varying NOT NULL,
    text character varying NOT NULL,
    url character varying,
    publisher character varying,
    published_at date,
    rating character varying,
    title character varying,
    vector bytea,
    section character varying,
    document character varying,
    place integer,
    reported json
);
CREATE SEQUENCE public.evidence_items_key_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.evidence_items_key_seq OWNED BY public.evidence_items.key;
CREATE TABLE public.evidence_origins (
    key character varying NOT NULL,
    name character varying NOT NULL,
    parent character varying,
    added_at timestamp with time zone NOT NULL,
    etag character varying,
    modified character varying,
    reader integer
);
CREATE TABLE public.follows (
    key character varying NOT NULL,
    url character varying NOT NULL,
    checked_at timestamp with time zone,
    error character varying
);
CREATE TABLE public.heartbeats (
    role character varying NOT NULL,
    name character varying NOT NULL,
    started_at timestamp with time zone NOT NULL,
    seen_at timestamp with time zone NOT NULL,
    details json NOT NULL
);
CREATE TABLE public.merged_mentions (
    post bigint NOT NULL,
    review bigint NOT NULL,
    dropped json
);
CREATE TABLE public.narratives (
    id character varying NOT NULL,
    merged_into character varying,
    changed bigint NOT NULL,
    title character varying,
    edited_by character varying
);
CREATE TABLE public.post_claims (
    post bigint NOT NULL,
    claim_id character varying NOT NULL,
    "position" integer NOT NULL,
    wording character varying,
    fallback character varying,
    text_key character varying,
    sentence_key character varying,
    account character varying NOT NULL,
    posted_at timestamp with time zone NOT NULL,
    verdict_id bigint,
    post_stance character varying DEFAULT 'asserts'::character varying NOT NULL,
    copy_key character varying,
    dated boolean DEFAULT true NOT NULL,
    looked_up boolean DEFAULT false NOT NULL,
    hashtags character varying
);
ALTER TABLE ONLY public.post_claims ALTER COLUMN wording SET STATISTICS 0;
ALTER TABLE ONLY public.post_claims ALTER COLUMN hashtags SET STATISTICS 0;
CREATE TABLE public.posts (
    number bigint NOT NULL,
    key character varying NOT NULL,
    alias character varying,
    platform character varying,
    post_id character varying NOT NULL,
    source character varying,
    text character varying,
    author character varying,
    account character varying,
    url character varying,
    created_at timestamp with time zone,
    edited_at timestamp with time zone,
    as_of date,
    accepted_at timestamp with time zone NOT NULL,
    live boolean NOT NULL,
    status character varying NOT NULL,
    lane character varying,
    queued_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone,
    token character varying,
    attempts integer NOT NULL,
    attempts_alone integer NOT NULL,
    error character varying,
    finished_at timestamp with time zone,
    language character varying,
    claim_score double precision,
    fallback character varying,
    versions_key character varying,
    timings_ms json,
    context character varying,
    context_id character varying,
    parent character varying,
    context_key character varying,
    erased_key character varying
)
WITH (autovacuum_vacuum_scale_factor='0.01', autovacuum_vacuum_threshold='20000', vacuum_index_cleanup='on');
ALTER TABLE ONLY public.posts ALTER COLUMN text SET STATISTICS 0;
ALTER TABLE ONLY public.posts ALTER COLUMN author SET STATISTICS 0;
ALTER TABLE ONLY public.posts ALTER COLUMN url SET STATISTICS 0;
ALTER TABLE ONLY public.posts ALTER COLUMN context SET STATISTICS 0;
ALTER TABLE ONLY public.posts ALTER COLUMN context_id SET STATISTICS 0;
CREATE SEQUENCE public.posts_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.posts_number_seq OWNED BY public.posts.number;
CREATE TABLE public.records (
    backfill bigint NOT NULL,
    record bigint NOT NULL,
    post bigint NOT NULL
);
CREATE TABLE public.rejects (
    number bigint NOT NULL,
    key character varying NOT NULL,
    origin character varying NOT NULL,
    line bigint,
    reason character varying NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE SEQUENCE public.rejects_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.rejects_number_seq OWNED BY public.rejects.number;
CREATE TABLE public.reposts (
    post bigint NOT NULL,
    account character varying NOT NULL,
    posted_at timestamp with time zone NOT NULL
);
CREATE TABLE public.reviews (
    id bigint NOT NULL,
    claim_id character varying NOT NULL,
    action character varying NOT NULL,
    verdict_id bigint,
    other_claim_id character varying,
    reviewer character varying NOT NULL,
    note character varying,
    created_at timestamp with time zone NOT NULL,
    revision integer,
    undoes bigint,
    undone boolean DEFAULT false NOT NULL,
    before json
);
CREATE SEQUENCE public.reviews_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.reviews_id_seq OWNED BY public.reviews.id;
CREATE TABLE public.sign_outs (
    key character varying NOT NULL,
    ends_at timestamp with time zone NOT NULL
);
CREATE TABLE public.tombstones (
    key character varying NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE public.verdicts (
    id bigint NOT NULL,
    claim_id character varying NOT NULL,
    verdict character varying NOT NULL,
    confidence double precision NOT NULL,
    probabilities json NOT NULL,
    basis character varying NOT NULL,
    reason character varying,
    evidence json NOT NULL,
    fact_checks json NOT NULL,
    profile character varying,
    models character varying,
    evidence_version character varying,
    retrieved character varying,
    holds_through bigint,
    as_of date,
    created_at timestamp with time zone NOT NULL
);
CREATE SEQUENCE public.verdicts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.verdicts_id_seq OWNED BY public.verdicts.id;
CREATE TABLE public.versions (
    key character varying NOT NULL,
    versions json NOT NULL
);
ALTER TABLE ONLY public.audits ALTER COLUMN number SET DEFAULT nextval('public.audits_number_seq'::regclass);
ALTER TABLE ONLY public.backfills ALTER COLUMN number SET DEFAULT nextval('public.backfills_number_seq'::regclass);
ALTER TABLE ONLY public.evidence_items ALTER COLUMN key SET DEFAULT nextval('public.evidence_items_key_seq'::regclass);
ALTER TABLE ONLY public.posts ALTER COLUMN number SET DEFAULT nextval('public.posts_number_seq'::regclass);
ALTER TABLE ONLY public.rejects ALTER COLUMN number SET DEFAULT nextval('public.rejects_number_seq'::regclass);
ALTER TABLE ONLY public.reviews ALTER COLUMN id SET DEFAULT nextval('public.reviews_id_seq'::regclass);
ALTER TABLE ONLY public.verdicts ALTER COLUMN id SET DEFAULT nextval('public.verdicts_id_seq'::regclass);
INSERT INTO public.alert_deliveries VALUES ('b23dc21b8b8c21b15a97badb2b5e07aa', 'spreading', '2026-12-29 04:19:03.87532+00', 0, '2026-12-29 04:19:03.87532+00', NULL, NULL);
INSERT INTO public.audit_posts VALUES (1, 0, 7, 'no_claim', '55ba359d74d9058a4a3e389be1832b29', '7612662407d5e43604f119199062bb3e');
INSERT INTO public.audit_posts VALUES (1, 1, 6, 'refuted', 'b4465c9684f31a87ce1ba583793b6d32', '924c5ef5714b376f2055b5cb06b2cd7c');
INSERT INTO public.audit_posts VALUES (1, 2, 3, 'refuted', '84398b5a9531de8e37e0ae5b60c058c6', '0193f75f812b27eb840ab94d69f3572d');
INSERT INTO public.audit_posts VALUES (1, 3, 4, 'supported', '99d6bc25460b64fede094e394b38ff87', '0cea3d615e77c537828bb44088f0ecea');
INSERT INTO public.audit_posts VALUES (1, 4, 8, 'unchecked', '80cd77a27f7ce5b88f9915800affc2ca', '2a07fdbca816cd07e894d4a9eb93b422');
INSERT INTO public.audits VALUES (1, 1, '{}', '{"unchecked": 2, "refuted": 3, "supported": 1, "no_claim": 1}');
INSERT INTO public.backfills VALUES (1, 'ca7ac28473ddd64b2dc8a5afb8dab522', 'a.csv', '2026-12-29 04:19:02.784221+00');
INSERT INTO public.buckets VALUES (10, 1798517940, 'failed', 1);
INSERT INTO public.buckets VALUES (3600, 1798516800, 'failed', 1);
INSERT INTO public.buckets VALUES (10, 1798517940, 'latency:queue:150', 4);
INSERT INTO public.buckets VALUES (3600, 1798516800, 'latency:queue:150', 4);
INSERT INTO public.buckets VALUES (10, 1798517940, 'checked', 5);
INSERT INTO public.buckets VALUES (10, 1798517940, 'latency:classify:15', 5);
INSERT INTO public.buckets VALUES (10, 1798517940, 'latency:end_to_end:500', 1);
INSERT INTO public.buckets VALUES (10, 1798517940, 'latency:queue:300', 1);
INSERT INTO public.buckets VALUES (10, 1798517940, 'latency:total:300', 1);
INSERT INTO public.buckets VALUES (10, 1798517940, 'verdict:refuted', 5);
INSERT INTO public.buckets VALUES (3600, 1798516800, 'checked', 5);
INSERT INTO public.buckets VALUES (3600, 1798516800, 'latency:classify:15', 5);
INSERT INTO public.buckets VALUES (3600, 1798516800, 'latency:end_to_end:500', 1);
INSERT INTO public.buckets VALUES (3600, 1798516800, 'latency:queue:300', 1);
INSERT INTO public.buckets VALUES (3600, 1798516800, 'latency:total:300', 1);
INSERT INTO public.buckets VALUES (3600, 1798516800, 'verdict:refuted', 5);
INSERT INTO public.buckets VALUES (10, 1798517940, 'deleted', 1);
INSERT INTO public.buckets VALUES (3600, 1798516800, 'deleted', 1);
INSERT INTO public.buckets VALUES (10, 1798517940, 'latency:end_to_end:200', 5);
INSERT INTO public.buckets VALUES (10, 1798517940, 'latency:queue:200', 1);
INSERT INTO public.buckets VALUES (10, 1798517940, 'latency:total:200', 5);
INSERT INTO public.buckets VALUES (10, 1798517940, 'no_claim', 1);
INSERT INTO public.buckets VALUES (3600, 1798516800, 'latency:end_to_end:200', 5);
INSERT INTO public.buckets VALUES (3600, 1798516800, 'latency:queue:200', 1);
INSERT INTO public.buckets VALUES (3600, 1798516800, 'latency:total:200', 5);
INSERT INTO public.buckets VALUES (3600, 1798516800, 'no_claim', 1);
INSERT INTO public.buckets VALUES (10, 1798517940, 'rejected', 1);
INSERT INTO public.buckets VALUES (3600, 1798516800, 'rejected', 1);
INSERT INTO public.buckets VALUES (10, 1798517940, 'latency:end_to_end:100', 1);
INSERT INTO public.buckets VALUES (10, 1798517940, 'latency:queue:70', 1);
INSERT INTO public.buckets VALUES (10, 1798517940, 'latency:total:70', 1);
INSERT INTO public.buckets VALUES (10, 1798517940, 'unsupported_language', 1);
INSERT INTO public.buckets VALUES (3600, 1798516800, 'latency:end_to_end:100', 1);
INSERT INTO public.buckets VALUES (3600, 1798516800, 'latency:queue:70', 1);
INSERT INTO public.buckets VALUES (3600, 1798516800, 'latency:total:70', 1);
INSERT INTO public.buckets VALUES (3600, 1798516800, 'unsupported_language', 1);
INSERT INTO public.buckets VALUES (10, 1798517940, 'accepted', 10);
INSERT INTO public.buckets VALUES (3600, 1798516800, 'accepted', 10);
INSERT INTO public.changes VALUES (1, 'claim', '051a1322226fe42397e17723adbafa93', '2026-12-29 04:19:02.897923+00');
INSERT INTO public.changes VALUES (2, 'claim', '26b95458efe70bd3d6da3dbf7a7a38f2', '2026-12-29 04:19:02.897923+00');
INSERT INTO public.changes VALUES (3, 'claim', 'b23dc21b8b8c21b15a97badb2b5e07aa', '2026-12-29 04:19:02.897923+00');
INSERT INTO public.changes VALUES (4, 'claim', 'fe73114c1cbb81dde769aabc9691b972', '2026-12-29 04:19:02.897923+00');
INSERT INTO public.changes VALUES (5, 'verdict', '1', '2026-12-29 04:19:02.897923+00');
INSERT INTO public.changes VALUES (6, 'verdict', '2', '2026-12-29 04:19:02.897923+00');
INSERT INTO public.changes VALUES (7, 'verdict', '3', '2026-12-29 04:19:02.897923+00');
INSERT INTO public.changes VALUES (8, 'verdict', '4', '2026-12-29 04:19:02.897923+00');
INSERT INTO public.changes VALUES (9, 'claim', '051a1322226fe42397e17723adbafa93', '2026-12-29 04:19:03.155897+00');
INSERT INTO public.changes VALUES (10, 'claim', '26b95458efe70bd3d6da3dbf7a7a38f2', '2026-12-29 04:19:03.555276+00');
INSERT INTO public.changes VALUES (11, 'verdict', '6', '2026-12-29 04:19:03.681046+00');
INSERT INTO public.claims VALUES ('051a1322226fe42397e17723adbafa93', NULL, NULL, NULL, NULL, NULL, NULL, 1, '2026-12-29 04:19:02.897923+00', '2026-12-29 04:19:02.897923+00', NULL, NULL, 3, NULL, NULL);
INSERT INTO public.claims VALUES ('26b95458efe70bd3d6da3dbf7a7a38f2', 'The bridge is shut.', NULL, NULL, NULL, NULL, 'b23dc21b8b8c21b15a97badb2b5e07aa', 3, '2026-12-29 04:19:02.897923+00', '2026-12-29 04:19:02.897923+00', 'the bridge is shut.', NULL, 3, NULL, NULL);
INSERT INTO public.claims VALUES ('b23dc21b8b8c21b15a97badb2b5e07aa', 'The bridge is closed.', NULL, NULL, NULL, NULL, NULL, 4, '2026-12-29 04:19:02.897923+00', '2026-12-29 04:19:03.088893+00', 'the bridge is closed.', NULL, 3, '2c61ceb83b04137c08b41058d57cb879', '2c61ceb83b04137c08b41058d57cb879');
INSERT INTO public.claims VALUES ('fe73114c1cbb81dde769aabc9691b972', 'Tolls doubled – €4 now 🌉', NULL, NULL, NULL, NULL, NULL, 6, '2026-12-29 04:19:02.897923+00', '2026-12-29 04:19:02.897923+00', 'tolls doubled – €4 now 🌉', NULL, 4, 'eb2006d7ae82dde6e6812e281e76afe0', 'eb2006d7ae82dde6e6812e281e76afe0');
INSERT INTO public.claimstream_schema VALUES ('0004');
INSERT INTO public.counters VALUES ('failed', 1);
INSERT INTO public.counters VALUES ('verdict:refuted', 5);
INSERT INTO public.counters VALUES ('checked', 4);
INSERT INTO public.counters VALUES ('deleted', 1);
INSERT INTO public.counters VALUES ('no_claim', 1);
INSERT INTO public.counters VALUES ('pending:live', 0);
INSERT INTO public.counters VALUES ('rejected', 1);
INSERT INTO public.counters VALUES ('unsupported_language', 1);
INSERT INTO public.counters VALUES ('last_change', 11);
INSERT INTO public.counters VALUES ('last_narrative_change', 1);
INSERT INTO public.counters VALUES ('accepted', 10);
INSERT INTO public.counters VALUES ('pending:backfill', 2);
INSERT INTO public.cursors VALUES ('36b066b9f17b1fae42595b0099190d36', 'jetstream', '42', '2026-12-29 04:19:02.719536+00');
INSERT INTO public.deployment VALUES ('profile', 'fast');
INSERT INTO public.deployment VALUES ('embedder', 'sentence-transformers/all-MiniLM-L6-v2');
INSERT INTO public.evidence_holdings VALUES ('5fdfaa80ff3024c32a5b32c6e289599b', 1, '20261229041902279547');
INSERT INTO public.evidence_items VALUES (1, '8577a5187436c29e681df173b0615299', 'passage', 'p1', 'The bridge opened in May.', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.evidence_origins VALUES ('5fdfaa80ff3024c32a5b32c6e289599b', 'notes', NULL, '2026-12-29 04:19:02.290883+00', NULL, NULL, NULL);
INSERT INTO public.follows VALUES ('aff0ce10c096f2f54092ca37d0c0957f', 'https://example.org/feed.xml', NULL, NULL);
INSERT INTO public.heartbeats VALUES ('worker', 'one', '2026-12-29 04:19:02.366296+00', '2026-12-29 04:19:02.366296+00', '{"posts": 3}');
INSERT INTO public.merged_mentions VALUES (3, 1, NULL);
INSERT INTO public.narratives VALUES ('eb2006d7ae82dde6e6812e281e76afe0', NULL, 1, NULL, NULL);
INSERT INTO public.narratives VALUES ('2c61ceb83b04137c08b41058d57cb879', NULL, 1, 'The bridge', 'ann');
INSERT INTO public.post_claims VALUES (2, 'b23dc21b8b8c21b15a97badb2b5e07aa', 0, 'The bridge is closed.', NULL, NULL, NULL, 'c7e7eded0c8e1a94bca1891d259387b1', '2026-06-01 12:00:00+00', NULL, 'asserts', NULL, true, false, NULL);
INSERT INTO public.post_claims VALUES (4, 'fe73114c1cbb81dde769aabc9691b972', 0, 'Tolls doubled – €4 now 🌉', NULL, NULL, NULL, '0c66f22e619e8d105f4741a6109fe69f', '2026-06-01 12:02:00+00', NULL, 'asserts', NULL, true, false, NULL);
INSERT INTO public.post_claims VALUES (6, 'b23dc21b8b8c21b15a97badb2b5e07aa', 0, 'The bridge is closed.', NULL, NULL, NULL, '5435e318805766bd7c2e20f9f723c6ab', '2026-12-29 04:19:02.784221+00', 5, 'asserts', NULL, false, false, NULL);
INSERT INTO public.post_claims VALUES (3, 'b23dc21b8b8c21b15a97badb2b5e07aa', 0, 'The bridge is shut.', NULL, NULL, NULL, '538abbc14d12e54b42d40c62f40a217f', '2026-06-01 12:01:00+00', NULL, 'asserts', NULL, true, false, NULL);
INSERT INTO public.posts VALUES (1, '9bdd9f41f7b7a7fa8e39fd421cc57081', NULL, NULL, 'poison', NULL, 'Post poison says that the bridge is closed.', NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-29 04:19:02.382468+00', true, 'failed', NULL, '2026-12-29 04:19:02.382468+00', NULL, NULL, 3, 3, 'ValueError', '2026-12-29 04:19:02.654299+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.posts VALUES (2, '89efad1ef7ff3c2b04b754c26c9fdd8f', NULL, 'bluesky', '0', NULL, 'The bridge is closed.', 'author 0', 'c7e7eded0c8e1a94bca1891d259387b1', NULL, '2026-06-01 12:00:00+00', NULL, NULL, '2026-12-29 04:19:02.719536+00', true, 'checked', NULL, '2026-12-29 04:19:02.719536+00', NULL, NULL, 1, 0, NULL, '2026-12-29 04:19:02.897923+00', 'en', 0.9, NULL, '58c7b1da6a84366b', '{"queue": 146.37, "classify": 12.0, "total": 158.37, "end_to_end": 178.39}', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.posts VALUES (3, 'd3f240216e5bd4eaa0754ee336d72b5e', NULL, 'bluesky', '1', NULL, 'The bridge is shut.', 'author 1', '538abbc14d12e54b42d40c62f40a217f', NULL, '2026-06-01 12:01:00+00', NULL, NULL, '2026-12-29 04:19:02.719536+00', true, 'checked', NULL, '2026-12-29 04:19:02.719536+00', NULL, NULL, 1, 0, NULL, '2026-12-29 04:19:02.897923+00', 'en', 0.9, NULL, '58c7b1da6a84366b', '{"queue": 146.37, "classify": 12.0, "total": 158.37, "end_to_end": 178.39}', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.posts VALUES (4, '36cb819c42f25e20974b4a0ebf6acf48', NULL, 'bluesky', '2', NULL, 'Tolls doubled – €4 now 🌉', 'author 2', '0c66f22e619e8d105f4741a6109fe69f', NULL, '2026-06-01 12:02:00+00', NULL, NULL, '2026-12-29 04:19:02.719536+00', true, 'checked', NULL, '2026-12-29 04:19:02.719536+00', NULL, NULL, 1, 0, NULL, '2026-12-29 04:19:02.897923+00', 'en', 0.9, NULL, '58c7b1da6a84366b', '{"queue": 146.37, "classify": 12.0, "total": 158.37, "end_to_end": 178.39}', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.posts VALUES (6, '5435e318805766bd7c2e20f9f723c6ab', NULL, NULL, 'dated', NULL, 'The bridge is closed.', NULL, NULL, NULL, NULL, NULL, '2026-04-01', '2026-12-29 04:19:02.784221+00', false, 'checked', NULL, '2026-12-29 04:19:02.784221+00', NULL, NULL, 1, 1, NULL, '2026-12-29 04:19:03.088893+00', 'en', 0.9, NULL, '58c7b1da6a84366b', '{"queue": 279.48, "classify": 12.0, "total": 291.48, "end_to_end": 304.67}', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.posts VALUES (5, 'b8f226f96378b055cf442ff023dd137b', NULL, 'bluesky', '3', NULL, NULL, NULL, NULL, NULL, '2026-06-01 12:03:00+00', NULL, NULL, '2026-12-29 04:19:02.719536+00', true, 'deleted', NULL, '2026-12-29 04:19:02.719536+00', NULL, NULL, 1, 0, NULL, '2026-12-29 04:19:03.155897+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '6b01aea02d065ecd82f90a4c16c98d18');
INSERT INTO public.posts VALUES (7, '0de7a48bdf2ea6e194e53b8bfa68fe12', NULL, NULL, 'chatter', NULL, 'Good morning!', NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-29 04:19:03.155897+00', true, 'no_claim', NULL, '2026-12-29 04:19:03.155897+00', NULL, NULL, 1, 1, NULL, '2026-12-29 04:19:03.33861+00', 'en', NULL, NULL, NULL, '{"queue": 167.56, "total": 167.56, "end_to_end": 182.71}', 'Hello.', 'hello', '441d33e8c49fc7dbecd6c635c56b30f8', '0f19d7841d6f8ee25ef34985193cfb74', NULL);
INSERT INTO public.posts VALUES (8, '979005a5636419b326067dc397772eda', NULL, NULL, 'french', NULL, 'Le pont est fermé.', NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-29 04:19:03.390829+00', false, 'unsupported_language', NULL, '2026-12-29 04:19:03.390829+00', NULL, NULL, 1, 1, NULL, '2026-12-29 04:19:03.473036+00', NULL, NULL, NULL, NULL, '{"queue": 59.02, "total": 59.02, "end_to_end": 82.21}', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.posts VALUES (10, '6315c06caab7780d0325b32b2656fc0e', NULL, NULL, 'waiting', NULL, 'Post waiting says that the bridge is closed.', NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-29 04:19:03.887255+00', false, 'pending', 'backfill', '2026-12-29 04:19:03.887255+00', NULL, NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.posts VALUES (9, '1a26a1c2251f969c2182d7bbfa2335ca', NULL, NULL, 'held', NULL, 'Post held says that the bridge is closed.', NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-29 04:19:03.887255+00', false, 'pending', 'backfill', '2026-12-29 04:19:03.887255+00', '2026-12-29 04:20:03.967285+00', '8012bf77198d48799397957d0b3649b6', 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.records VALUES (1, 1, 6);
INSERT INTO public.rejects VALUES (1, 'a2b80456cf16f7a080ffea07db06543b', 'a.csv', 3, 'no text', '2026-12-29 04:19:03.390829+00');
INSERT INTO public.reposts VALUES (2, '8ed84bd3a73117eb14c4430a04f6d914', '2026-12-29 04:19:02.719536+00');
INSERT INTO public.reviews VALUES (1, '26b95458efe70bd3d6da3dbf7a7a38f2', 'merge', NULL, 'b23dc21b8b8c21b15a97badb2b5e07aa', 'ann', NULL, '2026-12-29 04:19:03.555276+00', 3, NULL, false, '{"aliases": [], "dated_verdicts": [], "verdict": null}');
INSERT INTO public.reviews VALUES (2, 'fe73114c1cbb81dde769aabc9691b972', 'correct', 6, NULL, 'ann', 'It did.', '2026-12-29 04:19:03.681046+00', 4, NULL, false, '{"verdict": 2}');
INSERT INTO public.sign_outs VALUES ('c67cb92d3d9d28d4aade9f778ead8b5d', '2027-01-28 04:19:02.352054+00');
INSERT INTO public.tombstones VALUES ('b8f226f96378b055cf442ff023dd137b', '2026-12-29 04:19:03.155897+00');
INSERT INTO public.verdicts VALUES (1, '051a1322226fe42397e17723adbafa93', 'refuted', 0.7, '{"supported": 0.1, "refuted": 0.7, "conflicting": 0.1, "not_enough_evidence": 0.1}', 'evidence', NULL, '[{"id": "p1", "text": "The bridge opened in May.", "url": null, "publisher": null, "published_at": null, "title": null, "section": null, "reported": null, "relevance": 0.9, "weight": 1.0, "stance": "neutral", "quote": null}]', '[]', 'fast', 'm1', '1', NULL, 1, NULL, '2026-12-29 04:19:02.897923+00');
INSERT INTO public.verdicts VALUES (2, 'fe73114c1cbb81dde769aabc9691b972', 'refuted', 0.7, '{"supported": 0.1, "refuted": 0.7, "conflicting": 0.1, "not_enough_evidence": 0.1}', 'evidence', NULL, '[{"id": "p1", "text": "The bridge opened in May.", "url": null, "publisher": null, "published_at": null, "title": null, "section": null, "reported": null, "relevance": 0.9, "weight": 1.0, "stance": "neutral", "quote": null}]', '[]', 'fast', 'm1', '1', NULL, 1, NULL, '2026-12-29 04:19:02.897923+00');
INSERT INTO public.verdicts VALUES (3, '26b95458efe70bd3d6da3dbf7a7a38f2', 'refuted', 0.7, '{"supported": 0.1, "refuted": 0.7, "conflicting": 0.1, "not_enough_evidence": 0.1}', 'evidence', NULL, '[{"id": "p1", "text": "The bridge opened in May.", "url": null, "publisher": null, "published_at": null, "title": null, "section": null, "reported": null, "relevance": 0.9, "weight": 1.0, "stance": "neutral", "quote": null}]', '[]', 'fast', 'm1', '1', NULL, 1, NULL, '2026-12-29 04:19:02.897923+00');
INSERT INTO public.verdicts VALUES (4, 'b23dc21b8b8c21b15a97badb2b5e07aa', 'refuted', 0.7, '{"supported": 0.1, "refuted": 0.7, "conflicting": 0.1, "not_enough_evidence": 0.1}', 'evidence', NULL, '[{"id": "p1", "text": "The bridge opened in May.", "url": null, "publisher": null, "published_at": null, "title": null, "section": null, "reported": null, "relevance": 0.9, "weight": 1.0, "stance": "neutral", "quote": null}]', '[]', 'fast', 'm1', '1', NULL, 1, NULL, '2026-12-29 04:19:02.897923+00');
INSERT INTO public.verdicts VALUES (5, 'b23dc21b8b8c21b15a97badb2b5e07aa', 'refuted', 0.7, '{"supported": 0.1, "refuted": 0.7, "conflicting": 0.1, "not_enough_evidence": 0.1}', 'evidence', NULL, '[{"id": "p1", "text": "The bridge opened in May.", "url": null, "publisher": null, "published_at": null, "title": null, "section": null, "reported": null, "relevance": 0.9, "weight": 1.0, "stance": "neutral", "quote": null}]', '[]', 'fast', 'm1', '1', NULL, 1, '2026-04-01', '2026-12-29 04:19:03.088893+00');
INSERT INTO public.verdicts VALUES (6, 'fe73114c1cbb81dde769aabc9691b972', 'supported', 1, '{"supported": 1.0, "refuted": 0.0, "conflicting": 0.0, "not_enough_evidence": 0.0}', 'review', NULL, '[{"id": "p1", "text": "The bridge opened in May.", "url": null, "publisher": null, "published_at": null, "title": null, "section": null, "reported": null, "relevance": 0.9, "weight": 1.0, "stance": "neutral", "quote": null}]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-29 04:19:03.681046+00');
INSERT INTO public.versions VALUES ('58c7b1da6a84366b', '{"profile": "fast", "models": "m1", "evidence": "1"}');
SELECT pg_catalog.setval('public.audits_number_seq', 1, true);
SELECT pg_catalog.setval('public.backfills_number_seq', 1, true);
SELECT pg_catalog.setval('public.evidence_items_key_seq', 1, true);
SELECT pg_catalog.setval('public.posts_number_seq', 10, true);
SELECT pg_catalog.setval('public.rejects_number_seq', 1, true);
SELECT pg_catalog.setval('public.reviews_id_seq', 2, true);
SELECT pg_catalog.setval('public.verdicts_id_seq', 6, true);
ALTER TABLE ONLY public.claimstream_schema
    ADD CONSTRAINT claimstream_schema_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.alert_deliveries
    ADD CONSTRAINT pk_alert_deliveries PRIMARY KEY (claim_id, rule);
ALTER TABLE ONLY public.audit_posts
    ADD CONSTRAINT pk_audit_posts PRIMARY KEY (audit, "position");
ALTER TABLE ONLY public.audits
    ADD CONSTRAINT pk_audits PRIMARY KEY (number);
ALTER TABLE ONLY public.backfills
    ADD CONSTRAINT pk_backfills PRIMARY KEY (number);
ALTER TABLE ONLY public.buckets
    ADD CONSTRAINT pk_buckets PRIMARY KEY (width, start, name);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT pk_changes PRIMARY KEY (number);
ALTER TABLE ONLY public.claims
    ADD CONSTRAINT pk_claims PRIMARY KEY (id);
ALTER TABLE ONLY public.counters
    ADD CONSTRAINT pk_counters PRIMARY KEY (name);
ALTER TABLE ONLY public.cursors
    ADD CONSTRAINT pk_cursors PRIMARY KEY (key);
ALTER TABLE ONLY public.deployment
    ADD CONSTRAINT pk_deployment PRIMARY KEY (name);
ALTER TABLE ONLY public.evidence_holdings
    ADD CONSTRAINT pk_evidence_holdings PRIMARY KEY (origin, item);
ALTER TABLE ONLY public.evidence_items
    ADD CONSTRAINT pk_evidence_items PRIMARY KEY (key);
ALTER TABLE ONLY public.evidence_origins
    ADD CONSTRAINT pk_evidence_origins PRIMARY KEY (key);
ALTER TABLE ONLY public.follows
    ADD CONSTRAINT pk_follows PRIMARY KEY (key);
ALTER TABLE ONLY public.heartbeats
    ADD CONSTRAINT pk_heartbeats PRIMARY KEY (role, name);
ALTER TABLE ONLY public.merged_mentions
    ADD CONSTRAINT pk_merged_mentions PRIMARY KEY (post, review);
ALTER TABLE ONLY public.narratives
    ADD CONSTRAINT pk_narratives PRIMARY KEY (id);
ALTER TABLE ONLY public.post_claims
    ADD CONSTRAINT pk_post_claims PRIMARY KEY (post, claim_id);
ALTER TABLE ONLY public.posts
    ADD CONSTRAINT pk_posts PRIMARY KEY (number);
ALTER TABLE ONLY public.records
    ADD CONSTRAINT pk_records PRIMARY KEY (backfill, record, post);
ALTER TABLE ONLY public.rejects
    ADD CONSTRAINT pk_rejects PRIMARY KEY (number);
ALTER TABLE ONLY public.reposts
    ADD CONSTRAINT pk_reposts PRIMARY KEY (post, account);
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT pk_reviews PRIMARY KEY (id);
ALTER TABLE ONLY public.sign_outs
    ADD CONSTRAINT pk_sign_outs PRIMARY KEY (key);
ALTER TABLE ONLY public.tombstones
    ADD CONSTRAINT pk_tombstones PRIMARY KEY (key);
ALTER TABLE ONLY public.verdicts
    ADD CONSTRAINT pk_verdicts PRIMARY KEY (id);
ALTER TABLE ONLY public.versions
    ADD CONSTRAINT pk_versions PRIMARY KEY (key);
ALTER TABLE ONLY public.backfills
    ADD CONSTRAINT uq_backfills_key UNIQUE (key);
ALTER TABLE ONLY public.evidence_items
    ADD CONSTRAINT uq_evidence_items_digest UNIQUE (digest);
ALTER TABLE ONLY public.posts
    ADD CONSTRAINT uq_posts_key UNIQUE (key);
ALTER TABLE ONLY public.rejects
    ADD CONSTRAINT uq_rejects_key UNIQUE (key);
CREATE INDEX ix_alert_deliveries_due_at ON public.alert_deliveries USING btree (due_at);
CREATE INDEX ix_audit_posts_id_key ON public.audit_posts USING btree (id_key);
CREATE INDEX ix_audit_posts_text_key ON public.audit_posts USING btree (text_key);
CREATE INDEX ix_changes_kind_number ON public.changes USING btree (kind, number);
CREATE INDEX ix_claims_emptied ON public.claims USING btree (last_seen_at) WHERE (text IS NULL);
CREATE INDEX ix_claims_founds ON public.claims USING btree (founds) WHERE (founds IS NOT NULL);
CREATE INDEX ix_claims_last_seen_at ON public.claims USING btree (last_seen_at);
CREATE INDEX ix_claims_merged_into ON public.claims USING btree (merged_into) WHERE (merged_into IS NOT NULL);
CREATE INDEX ix_claims_narrative ON public.claims USING btree (narrative_id, id, verdict_id) WHERE (narrative_id IS NOT NULL);
CREATE INDEX ix_claims_seen_through ON public.claims USING btree (seen_through) WHERE (seen_through IS NOT NULL);
CREATE INDEX ix_claims_unjoined ON public.claims USING btree (first_seen_at, id) WHERE ((narrative_id IS NULL) AND (merged_into IS NULL) AND (text IS NOT NULL));
CREATE INDEX ix_evidence_holdings_item ON public.evidence_holdings USING btree (item);
CREATE INDEX ix_evidence_items_place ON public.evidence_items USING btree (document, place) WHERE (document IS NOT NULL);
CREATE INDEX ix_evidence_items_unembedded ON public.evidence_items USING btree (key) WHERE (vector IS NULL);
CREATE INDEX ix_evidence_items_unmarked ON public.evidence_items USING btree (key) WHERE ((reported IS NULL) AND ((kind)::text = 'passage'::text));
CREATE INDEX ix_evidence_origins_parent ON public.evidence_origins USING btree (parent);
CREATE INDEX ix_merged_mentions_review ON public.merged_mentions USING btree (review);
CREATE INDEX ix_narratives_changed ON public.narratives USING btree (changed);
CREATE INDEX ix_narratives_merged_into ON public.narratives USING btree (merged_into);
CREATE INDEX ix_post_claims_of_claim ON public.post_claims USING btree (claim_id, posted_at, post, account, post_stance, looked_up, dated, verdict_id);
CREATE INDEX ix_posts_backfilled ON public.posts USING btree (number) WHERE (NOT live);
CREATE INDEX ix_post_claims_copy_key_claim_id_post ON public.post_claims USING btree (copy_key, claim_id, post);
CREATE INDEX ix_post_claims_sentence_key_post ON public.post_claims USING btree (sentence_key, post);
CREATE INDEX ix_post_claims_spread ON public.post_claims USING btree (posted_at, claim_id, account, post_stance, looked_up, dated);
CREATE INDEX ix_post_claims_text_key_post ON public.post_claims USING btree (text_key, post);
CREATE INDEX ix_posts_account ON public.posts USING btree (account) WHERE (account IS NOT NULL);
CREATE INDEX ix_posts_alias ON public.posts USING btree (alias) WHERE (alias IS NOT NULL);
CREATE INDEX ix_posts_context_key ON public.posts USING btree (context_key) WHERE (context_key IS NOT NULL);
CREATE INDEX ix_posts_erased_key ON public.posts USING btree (erased_key) WHERE (erased_key IS NOT NULL);
CREATE INDEX ix_posts_parent ON public.posts USING btree (parent) WHERE (parent IS NOT NULL);
CREATE INDEX ix_posts_post_id ON public.posts USING hash (post_id);
CREATE INDEX ix_posts_prunable ON public.posts USING btree (status, finished_at) WHERE (live AND (finished_at IS NOT NULL));
CREATE INDEX ix_posts_sent ON public.posts USING btree (lane, due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX ix_posts_source ON public.posts USING btree (source, number) WHERE (length((source)::text) <= 200);
CREATE INDEX ix_posts_status_number ON public.posts USING btree (status, number);
CREATE INDEX ix_posts_streaming ON public.posts USING btree (lane) WHERE (live AND (lane IS NOT NULL));
CREATE INDEX ix_posts_time ON public.posts USING btree (created_at, accepted_at, number);
CREATE INDEX ix_posts_waiting ON public.posts USING btree (lane, queued_at, number) WHERE ((lane IS NOT NULL) AND (due_at IS NULL));
CREATE INDEX ix_records_post ON public.records USING btree (post);
CREATE INDEX ix_rejects_created_at ON public.rejects USING btree (created_at);
CREATE INDEX ix_reposts_account ON public.reposts USING btree (account);
CREATE INDEX ix_reposts_posted_at ON public.reposts USING btree (posted_at);
CREATE INDEX ix_reviews_claim_id ON public.reviews USING btree (claim_id);
CREATE INDEX ix_reviews_other_claim_id ON public.reviews USING btree (other_claim_id);
CREATE INDEX ix_reviews_verdict_id ON public.reviews USING btree (verdict_id);
CREATE INDEX ix_sign_outs_ends_at ON public.sign_outs USING btree (ends_at);
CREATE INDEX ix_tombstones_created_at ON public.tombstones USING btree (created_at);
CREATE INDEX ix_verdicts_claim_id_id ON public.verdicts USING btree (claim_id, id);
CREATE INDEX ix_verdicts_reviewed ON public.verdicts USING btree (id) WHERE ((basis)::text = 'review'::text);
ALTER TABLE ONLY public.alert_deliveries
    ADD CONSTRAINT fk_alert_deliveries_claim_id FOREIGN KEY (claim_id) REFERENCES public.claims(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.audit_posts
    ADD CONSTRAINT fk_audit_posts_audit FOREIGN KEY (audit) REFERENCES public.audits(number);
ALTER TABLE ONLY public.merged_mentions
    ADD CONSTRAINT fk_merged_mentions_post FOREIGN KEY (post) REFERENCES public.posts(number) ON DELETE CASCADE;
ALTER TABLE ONLY public.merged_mentions
    ADD CONSTRAINT fk_merged_mentions_review FOREIGN KEY (review) REFERENCES public.reviews(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.post_claims
    ADD CONSTRAINT fk_post_claims_claim_id FOREIGN KEY (claim_id) REFERENCES public.claims(id);
ALTER TABLE ONLY public.post_claims
    ADD CONSTRAINT fk_post_claims_post FOREIGN KEY (post) REFERENCES public.posts(number) ON DELETE CASCADE;
ALTER TABLE ONLY public.records
    ADD CONSTRAINT fk_records_backfill FOREIGN KEY (backfill) REFERENCES public.backfills(number);
ALTER TABLE ONLY public.records
    ADD CONSTRAINT fk_records_post FOREIGN KEY (post) REFERENCES public.posts(number) ON DELETE CASCADE;
ALTER TABLE ONLY public.reposts
    ADD CONSTRAINT fk_reposts_post FOREIGN KEY (post) REFERENCES public.posts(number) ON DELETE CASCADE;
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT fk_reviews_claim_id FOREIGN KEY (claim_id) REFERENCES public.claims(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT fk_reviews_other_claim_id FOREIGN KEY (other_claim_id) REFERENCES public.claims(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT fk_reviews_verdict_id FOREIGN KEY (verdict_id) REFERENCES public.verdicts(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.verdicts
    ADD CONSTRAINT fk_verdicts_claim_id FOREIGN KEY (claim_id) REFERENCES public.claims(id) ON DELETE CASCADE;
