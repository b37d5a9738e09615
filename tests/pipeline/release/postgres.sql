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
    last_seen_at timestamp with time zone NOT NULL
);
ALTER TABLE ONLY public.claims ALTER COLUMN text SET STATISTICS 0;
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
    vector bytea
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
    modified character varying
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
CREATE TABLE public.post_claims (
    post bigint NOT NULL,
    claim_id character varying NOT NULL,
    "position" integer NOT NULL,
    asserts boolean NOT NULL,
    wording character varying,
    fallback character varying,
    text_key character varying,
    sentence_key character varying,
    account character varying NOT NULL,
    posted_at timestamp with time zone NOT NULL,
    verdict_id bigint
);
ALTER TABLE ONLY public.post_claims ALTER COLUMN wording SET STATISTICS 0;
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
    timings_ms json
)
WITH (autovacuum_vacuum_scale_factor='0.01', autovacuum_vacuum_threshold='20000', vacuum_index_cleanup='on');
ALTER TABLE ONLY public.posts ALTER COLUMN text SET STATISTICS 0;
ALTER TABLE ONLY public.posts ALTER COLUMN author SET STATISTICS 0;
ALTER TABLE ONLY public.posts ALTER COLUMN url SET STATISTICS 0;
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
    created_at timestamp with time zone NOT NULL
);
CREATE SEQUENCE public.reviews_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.reviews_id_seq OWNED BY public.reviews.id;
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
ALTER TABLE ONLY public.backfills ALTER COLUMN number SET DEFAULT nextval('public.backfills_number_seq'::regclass);
ALTER TABLE ONLY public.evidence_items ALTER COLUMN key SET DEFAULT nextval('public.evidence_items_key_seq'::regclass);
ALTER TABLE ONLY public.posts ALTER COLUMN number SET DEFAULT nextval('public.posts_number_seq'::regclass);
ALTER TABLE ONLY public.rejects ALTER COLUMN number SET DEFAULT nextval('public.rejects_number_seq'::regclass);
ALTER TABLE ONLY public.reviews ALTER COLUMN id SET DEFAULT nextval('public.reviews_id_seq'::regclass);
ALTER TABLE ONLY public.verdicts ALTER COLUMN id SET DEFAULT nextval('public.verdicts_id_seq'::regclass);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:end_to_end:1500', 1);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:queue:70', 1);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:total:500', 1);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:end_to_end:1500', 1);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:queue:70', 1);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:total:500', 1);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:retrieve:10', 1);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:end_to_end:700', 1);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:extract:20', 2);
INSERT INTO public.buckets VALUES (10, 1798513710, 'accepted', 9);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:normalize:500', 2);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:retrieve:100', 1);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:total:700', 1);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'accepted', 9);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:detect:5', 4);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:end_to_end:700', 1);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:extract:20', 2);
INSERT INTO public.buckets VALUES (10, 1798513710, 'checked', 9);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:normalize:500', 2);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:retrieve:100', 1);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:total:700', 1);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:clean:20', 2);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:clean:15', 4);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:clean:7', 1);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:detect:7', 1);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:end_to_end:500', 1);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:normalize:300', 1);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:queue:50', 2);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:rerank:10', 1);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:retrieve:5', 1);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:detect:5', 4);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:total:300', 2);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:clean:7', 1);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:detect:7', 1);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:end_to_end:500', 1);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:normalize:300', 1);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:queue:50', 2);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:rerank:10', 1);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:retrieve:5', 1);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:end_to_end:150', 4);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:end_to_end:150', 4);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:total:70', 2);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:clean:10', 2);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:end_to_end:100', 1);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:detect:10', 4);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:group:30', 2);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:end_to_end:300', 1);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:retrieve:10', 1);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:extract:5', 2);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:end_to_end:100', 1);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:group:30', 2);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:extract:1', 3);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:group:70', 1);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:group:20', 2);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:normalize:150', 1);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:queue:15', 2);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:group:50', 4);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:retrieve:15', 2);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:group:70', 1);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:normalize:1', 5);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:extract:3', 1);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:rerank:1', 7);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:queue:20', 3);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:retrieve:20', 3);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:extract:3', 1);
INSERT INTO public.buckets VALUES (10, 1798513710, 'verdict:not_enough_evidence', 9);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'checked', 9);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:total:100', 2);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:total:70', 2);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:clean:20', 2);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:clean:15', 4);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:group:50', 4);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:end_to_end:300', 1);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:extract:1', 3);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:group:20', 2);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:normalize:150', 1);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:queue:15', 2);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:normalize:1', 5);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:retrieve:15', 2);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:clean:10', 2);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:detect:10', 4);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:extract:5', 2);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:queue:20', 3);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:total:300', 2);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:total:100', 2);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:extract:7', 1);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:queue:30', 1);
INSERT INTO public.buckets VALUES (10, 1798513710, 'latency:total:150', 1);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:extract:7', 1);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:queue:30', 1);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:rerank:1', 7);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:retrieve:20', 3);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'latency:total:150', 1);
INSERT INTO public.buckets VALUES (3600, 1798513200, 'verdict:not_enough_evidence', 9);
INSERT INTO public.changes VALUES (1, 'passage', '1', '2026-12-29 03:08:34.415373+00');
INSERT INTO public.changes VALUES (2, 'passage', '2', '2026-12-29 03:08:34.415373+00');
INSERT INTO public.changes VALUES (3, 'claim', 'fc7afda0fbdda0c5ba0c5c7ca66c11e1', '2026-12-29 03:08:35.587311+00');
INSERT INTO public.changes VALUES (4, 'verdict', '1', '2026-12-29 03:08:35.587311+00');
INSERT INTO public.changes VALUES (5, 'claim', 'b22f9ef65bc6e7d5741b6ff4b9fedf33', '2026-12-29 03:08:36.322868+00');
INSERT INTO public.changes VALUES (6, 'verdict', '2', '2026-12-29 03:08:36.322868+00');
INSERT INTO public.changes VALUES (7, 'claim', '13c60e868636825111eadd3a368255ed', '2026-12-29 03:08:36.705072+00');
INSERT INTO public.changes VALUES (8, 'verdict', '3', '2026-12-29 03:08:36.705072+00');
INSERT INTO public.changes VALUES (9, 'claim', '8d0d03a8dc31ba5d3303ca2dc4d55d69', '2026-12-29 03:08:36.844111+00');
INSERT INTO public.changes VALUES (10, 'verdict', '4', '2026-12-29 03:08:36.844111+00');
INSERT INTO public.changes VALUES (11, 'claim', '1942c3ce58e2510815d70755051eb47a', '2026-12-29 03:08:37.148133+00');
INSERT INTO public.changes VALUES (12, 'verdict', '5', '2026-12-29 03:08:37.148133+00');
INSERT INTO public.changes VALUES (13, 'claim', '1febb23ecdf2eaae3bb117aca25ce299', '2026-12-29 03:08:37.443934+00');
INSERT INTO public.changes VALUES (14, 'verdict', '6', '2026-12-29 03:08:37.443934+00');
INSERT INTO public.changes VALUES (15, 'claim', '0c1f824896cfdb30d4208e4682d304ee', '2026-12-29 03:08:37.627446+00');
INSERT INTO public.changes VALUES (16, 'verdict', '7', '2026-12-29 03:08:37.627446+00');
INSERT INTO public.changes VALUES (17, 'claim', '59d81f5f46e4e341f2a698c16bc79ee0', '2026-12-29 03:08:37.838238+00');
INSERT INTO public.changes VALUES (18, 'verdict', '8', '2026-12-29 03:08:37.838238+00');
INSERT INTO public.changes VALUES (19, 'verdict', '9', '2026-12-29 03:08:37.893997+00');
INSERT INTO public.changes VALUES (20, 'verdict', '10', '2026-12-29 03:08:37.93558+00');
INSERT INTO public.changes VALUES (21, 'claim', '13c60e868636825111eadd3a368255ed', '2026-12-29 03:08:37.972386+00');
INSERT INTO public.changes VALUES (22, 'verdict', '11', '2026-12-29 03:08:38.003311+00');
INSERT INTO public.changes VALUES (23, 'claim', '2d8900cfc6e6aad2ab8af3daa99f1bd0', '2026-12-29 03:08:38.003311+00');
INSERT INTO public.claims VALUES ('1942c3ce58e2510815d70755051eb47a', 'The Harwick tunnel was closed to lorries yesterday (1 June 2026).', '\x95a819a175a4f225b424d62445ae86a670a90a27c0ad26294caf92a9b520342ef1a993ab981d71aa692a332cdfa4312076a15b293c29aa2b7223ba22d9adf0177daf7d999228fc2c5ba86621c72d3c28cb2aadae7e9e4725ada589287929ddaab9222e1e04259d2a822c2fabfb9d2cad65a2cba99e25a42ec1abeaa3fea805a0d9a45bacae242cac4a295aa84caaf4abed212daa9d2948a45125d529aca235a6dc271f9d8b19ec2a2aacb723d7281f1c852315a56920e5a2eea5962cb22a2fa9e529dc25142214997d9e7222f6283fa41d289a14a81a3ca834241024b12c79a9632cea27c9a15ca178ac38a535a4aca2f21b7e220a2bd8a80ca420aab220008057ab68ac23aa2727bc2847a980a5e72d391e4b2e142822aba6aedcad02ab31a5a42a0620ada7b02114293bacea2769238ba7879cde28d4ad862e2f2108a0b41a8a2d262f60adbda4ecae3aa789a08aac80a4c0a481ab41ae7e28b8ae752ca2a94195d02728a66ca8f3aefea8aa283ea6550fd324aca73e28361d2e2cf62d47ac9e2cb3ab7929f0aa64a9672c202c5c203d29c4a4cea16f211aad272ca92d72a4a430bd291f2a7a261fa46725d1a4892ef2a9351538b05cadbc91b9a8c42700000b24002caca9af29e4a8fe2a042f042965a7c730dc2eef2bcb2e68ab242654aab2293f9dd1ac83272ba8d1ac05a87cac509c98a8bda0daaacca7382684a9dda9c5a4a1aa952a37abb42b3e29cd9fb6ad639e3aa9209414219b28872829adbea6ed2dcfa13b287e2ef22948aa0b1a9f2a13a902a89aa828ae3e214324c5a7b42811230a197eae90a0cea5e59b0e2df32b8b2df9a2a72af6a0d22c31a70f2cda27ab2a75ab89a5332c2627dd16ff2990231f285e281f26eb1a27ad26a16f2200809527809c0fa8e5a8232a31113429102e32a7f22f75a382289fa687285d231da2a1a810a9252c35a9e52c55ad5698442c1e2741a5a3a57faf42a35ca8562cd0a592218d2b44aacc2c451f562d6926a32c9425ce20749e6d29ca22382b9cad779f72ae7da5b722d3a87229171e9c2c889d661646ab61a1a62de1a9352bfdad832d', NULL, NULL, 9, NULL, 10, '2026-12-29 03:08:37.148133+00', '2026-12-29 03:08:37.148133+00');
INSERT INTO public.claims VALUES ('b22f9ef65bc6e7d5741b6ff4b9fedf33', 'Tarnby''s ferry carried 90,000 passengers in 2023.', '\x9028e5223113bda97ba19b19f39dea2906ad251f5caa8e17ff25b7a7a2ad4229e0a813adb01d9fa86e2717a2cca7c4adf5a92ba5549d4b25a0216da388a72228c8b1089d19ab002c7ca1dba8a42869a76f2dca9a97a9a52f9a289fa886a7eba366244e2644a5ac2232997f2bcdaa3fb0dba8c2a99623b51803274129562646ac53290a9533a6fe9f7fa31424fe2911245ea92c28b22018aaba2c2e2f1eac85a304ab4cac7d29f3252ba5e6a406a9912195a4962e082baaa55c2da329d5aae12d05ab492575286016ed21ee2dc599b3a906ae9823a52bb9a91aac5fa97da8e72005a87c2bada750a819aa3d29ce2619a42a2a9b2d282dd828a5ad0327fa2400802fa7bca2c49a2c24ae2a872633a5222e221c5d2256ae7daad5248e1e08addca668266ca3c8a874ac95289f26052986a902abaf2600218228882a0028bb279ca661a9bba67b9fca1fb50d399860a96a287d9c6fa60d9d8f2924acf522b02c0aa3baacc52b96abbda6edaeca26eaa9b9acc521ad982025ce247d9c762d2930bb254f298d297f2334a1b39c6722b52759a72628a325f1955b25aea39fae962ca52aa6ae6128d028ef1d9f2f58a4289f9ea7dbaa5da43795cf2b20223da8f7a70000d12c642a8ca8dbae64a4a4a5d62c459527aa18a59ea513aaeb2d4b2c13a383a0382b3c2305a5a3aafaaa4fa494950e3102aa139f192c85202b1712a4a52cb3ad9824e62706a9332dd22c3730e52df824472cd6ad51acbfa42ba6b62cd4a625ab6b294726852ce8a04aa4622a062b832b3cacf628b428efaa762af4270226cba89028c3a6eb9894abc0a88fa4172429a8fdafe725f4ac4228fe238728c22a06abe9a250aa102521201ea58b9c8b30879aab251ca7c6299ba669ad2698642b0080e7292b2e479ad12c7dabbea4a22a4d30bbaf252b0d251ca76027b6296327092b8ba8822324210fade227281e07a24a1b18220cac1da0e2a4e32855b08f1d29aa5aabadaa4b298128a5a747ab5c2c3f262fa8a22cd9aa6a2a8a293cada6acaa283aad1ead812c472cb518612dc12a822845afc22246a9da2d791e5228bfa955ab', NULL, NULL, 3, NULL, 2, '2026-12-29 03:08:36.322868+00', '2026-12-29 03:08:36.322868+00');
INSERT INTO public.claims VALUES ('8d0d03a8dc31ba5d3303ca2dc4d55d69', 'Unemployment in Selm rose to 14 percent in March 2025.', '\x25a6c21dca295b2dfd2258107ead6d28c69a04a51c2c1024379211a3952ae528fa2880a7be9e20adf9a4a6258aad68a6c02c7e930e25662a69a8741e342a8c26db25291dcb2aa8aa27a133a107a3d9a2ca96fcad52aa63ab92a7ec98ec2acd28d41c29292b220c1f2d2c42210ca61da780a747abab2227251526c80b98a9222089ab6daa5b2173ac42ae51285b2ba8aedc25fbade223af266729252dd52a72ac5b15edace4aafaa078a870a9c726e421179fdba7e72caf9d78a6d0a1f518091f7ca971ab2a1fda2a25aa432d9ea9b529feac1eac89201c290e9f0cb02da677ac1a2ada25472ae3a83e1db62a1f9f0b2c972c762c6bad252cf52010a94daa00804e30a42b8628c89dc3ab07ab2a2c3d2b2e2cb19b19b0b4a57426ea2d54a9f2a9d0abb1a891a46624732563ae67ab392caca5bc286021aea9d9a9ef28f3276f2c262a16ab5128d7263a28472cb82646246b1b1e9ba4275dab3c1fec2547a8571ca82dcd24822a822a0c2ab6a4691e8a2484ad7a2ce22cc72846a4b828caa63fab61a96d29142c56a07aac9324d6285230eca50fa8d82529a24da9a127782d0d2ca3a1bdada4279eae162fc719d126941d9ca31fab462fb6ae202eaf2912140080d19e182c05a420a5869f23a5782feb2cb0ad260c2623a02be72b592e53ac991beca469ace62078a91d1a2d258fa1f629962ed099779ecc9ca9a5a42a16a82da862a49624eda1ce2756a130248fa52eab6b2512a9b413c7a1fa28d5aaff2a1f283a2ddda8102bbc2b3121242b509d051b1024aca878b0e4a8b7aa2613d92311284f2c80abe5a7d9ad432a86aad1a857abd2ac12a93aac72a493a5ea258aabc82c1eacbbad1f9452a709acd128c2a278aba72913255cb0a391cba6cf27b0290080192c681d76a4e62823305f240924922805a22eaa3fa47c2e13a277a94da7f0276e2faf145f2ce2b06c29ce29f921be1cb31adfa81eacd02ce02a09ab151c93a94c1ca4a889a6c128d4a96ba6702936ab311f1c2f45a260a6e3a8fbafcda94faabfa575ae6b23b6a93e1c8b2ea62fcba7c7a3ada910a1352c539ff9a931a57c25', NULL, NULL, 7, NULL, 4, '2026-12-29 03:08:36.844111+00', '2026-12-29 03:08:37.000563+00');
INSERT INTO public.claims VALUES ('13c60e868636825111eadd3a368255ed', 'About ninety thousand rode the boat at Tarnby in 2023.', NULL, NULL, NULL, NULL, 'b22f9ef65bc6e7d5741b6ff4b9fedf33', 3, '2026-12-29 03:08:36.705072+00', '2026-12-29 03:08:36.705072+00');
INSERT INTO public.claims VALUES ('1febb23ecdf2eaae3bb117aca25ce299', 'The Dunmore bypass cost 80 million euros.', '\x651fc62bac257529c5a835aa519b372c749fcc9c339ceda2129d69ab77a7afa5682ce1a97fa53caba92c5aa70ea4b82b7a0d60281897d121a7a65ba943ac20ac19ad37a96029a3aa7e28332b73ac14ac402c41a24aa3b2a0db9d4c29d0a6a7a4a528992c5129e32cc0a3b2aca6281fa0592cffad3927562a3ea979a8e2ac7ba66020a3a9b7a8f9b0059e65a592261bac12aa89a72e25d0299d2d242a48a5a4211b2cc3acae1e162c212952a1222ce5a24a2862ac91a478aff4a282247b2096a04baa2fac52a02b275094292bf02946a7cba474234a2c5d25af9caaa56aa6acac382da8207bac6517a02827ac2123f21d272167284229602c06ad75ab77a900808ca6c3a30fa279aafc9cf0a8639a03a33828c92827ad11af24a2732ad022eeaae524a81d5daa619c14a5c9a84a2e2a28b4289c24f8a90b9c742a232bf49cfbac5e22d2a94ea35420769d5aad68a5ad2af5aac32c9dae8b2990a738277b2b08a8562c5aa61da5ea253eaf1e20692255a7d8a83f234f30ba24a49fcf2cf20fc02e9c21683132a5c92ab9ab01a46ba86caa6f2c91200aa215a29da179260e30432318a6d52cf92c9324e42e17a43e294b215fa92aa6402a1c1e95ac87a9769f0000a920dfa2fc2cf5a91327cd9deda65f9c0e2c832e34a8a527cd2cad2043a047a77728a9ad662347a257a882299229db2179acdd9b7bac2e257724df21ecac5e2fd095852b38aaf02847261d30c7a69daca8ab58ad6c9be51c692b3799bea8daae9da6929b28189d20ae26d02757a97f94b1281b212b2a7da6132bde95231c2729ae2c232c1f2c199367243aae47a626192f2b7792da1da02f1198822d522e8ba58b9897ac5e29aba1302c3da28527a5aa16ac80164dac75ad38a601105e2a0080b29aa22ce0a1072c07a876ac39a2af30b2ad85263727ad2caa2aef2c02ad9ba313a1312dbc1aec2277a55e2d19a7bfa9bda48724d1a46525f3a46db02129b3a484a61625561a7623c4a0462ab52922a6a422892968a743a41d2dd92d54b05fa9aaadbea7642ce62e8e28bf2893286fa771a7ffa64bada7294529bab08629181a', NULL, NULL, 11, NULL, 6, '2026-12-29 03:08:37.443934+00', '2026-12-29 03:08:37.443934+00');
INSERT INTO public.claims VALUES ('0c1f824896cfdb30d4208e4682d304ee', 'It is not true that: The Kestle hospital has closed its maternity ward.', '\xb5a04d9d1aa9521587a09d256dada1aa9427a928a1271da4e5ab78ac0ca969a0492aa4ac0a26a4a87f19bc22d72707a9adad4a295817b928b2a6bca4ce201eaa61aa1ab0542d4a2c92a99b2dd62ef82b8c2539a6bcad92267c2b949ff2a725a305a403a43fa21eac6a255327b129b2ae390fc8ac17aa772370a5cd260d16b02437219eaa2f2beba41d30f1aea82c24a9712c7e2e35276926ec29441a8a2458a6582780a96eaad9aab4abbe29052036abb828d8a968a6002430a7a5a9712874ab51aad5952aac6c245d0bdb1e3129042807a139acdd26292738acd62386a88ca539a283210e2be32d6c2c88202c275d2a5027df2b0ca969a632ae3523cdaa0080301cb0a81624ac96022e699430adcfaa5b2edaa60d24b6a7ea2892b1e9ab6b2952a6352b99a6632e3128432a80a7dc2c4922eea3a029aa966623472328ae9e21b52d299ce5aa6127f8a9df1f3ba891a89eaf16a8881e409b2f8c00aa36a76b1d3d294faa722fc2ae55aa9b244598612f99279b1da82814aaed252725332b32ad932175b067a3832aa42757a377aa892a34abbf29aca6612119a12e2501a49fa547313f2ab32508287c298ca9fba1a231c2ac4aacccae0d2b7c20bc29092800008a28ce2259acad2618242aa1c5213f284ba9082e0a2a69a7721fb1241a2b7c293ca4b92a09af141d1cac24a9d6a76da0fca44d2cfcafb02cf32280a804a6d8a91010cd2aad2f681ecfa4bda7842814ab9f26ab235ea7ce2c6d2b9f2afa2d9c9e0928bfa8afa9dcac1cac532841ade128852a8e9177288daad828d5a91a8c5d289ba950ae2a2ea82846aacca61da76c28162af611a128832476289fa79f9c46196b270aa9469f71288f27161f5c293da2c52543a8b59fa39e83a8eda983a500804c2b8e2a362b7d29e61fb1b053aacd29c62a342beeac972c22a97e2c94ad342e67a97828c62bd3ab75abb6aac39d142ad605fd28a6aa5aa868a12ca66a288c1ea52a6a25a7aad928702cca2664a9942ce8247cae89a352a6c9195caab622842d2fabac20dbac85a80b26bea69b9dea2760a6e1a47a25dc29c7a599a8e626242a', '2147fc9362cd480f5636b4c034628e82', NULL, 13, NULL, 7, '2026-12-29 03:08:37.627446+00', '2026-12-29 03:08:37.627446+00');
INSERT INTO public.claims VALUES ('fc7afda0fbdda0c5ba0c5c7ca66c11e1', 'The Orvale Council closed 12 public libraries in 2024.', '\x3ba4b8a6701c19a18ba4652820b076a713a4992a2d224528f8a799ab7ea98e2c8cae96256425729cae2c37303d28ef28f7abdb218ba428acd9a50e228fa650a6d0ac11b0662a9927f92c01a83a2934a494ab5e1fa0ac2f290398d0a8ad1da1af31a8599d3109e1a1472403ae979d66afd9ab4699fcae8e2cb2a336af55b0d82b532a7e2d21115399fd2b7ca76ca96b9b342ef89ffb2ba2244ba84424d028c5a5348ad4a990a2ec2590acf422932df915eb210322612854260d2d012ca6b0f1aa3028a720112c222ad9a3162e50a625abbda7d32837a591a7d31d03a32ca27dae9e0677208da0ee295d2c0d9ee92b8a217da98a21dfa0bb2a43a3d71f0bac0080aa2553a28b243e2db52a7da41a26942609aa5aa38e30dd1b9b23a6aa57a879aaed2d4b2a07ab08a7df253121cd28ec2b632b612a4f289aa70c2feb22ea25caa8392506a18d26e824b8218c1b7527a9a977290d29cfa91124233159ac1a29dc2ebd258a25b91ec19d3fb27425d9252aa066a87a2a4a26eeabf52edf2e9c2419ac2ba915aa28a42eacc61d6ba57618fb2624aab328962608293cadd99f3d2be49dee2ca222cd1a4d2640a579ac792c022cb1ac3ba09dacd9a248992e280da50000ea21cbacf7a46aa8beab33a4b0202524cb2d03291d2caa256d2fd026bf9a8aa4692cde1e18ab9721e2a50a2c63a2d12478234d2a80a41cad9d2b8c25b32178ac7bab9b29342a48a98128aca7f2a5279d6ea5f82bacadd3ad1923f8acb4ad282cdd2526ab40a611a902254e1b6b2cfc2b1929b6a9ba29cfa8fb23b428a2ad942407a6a72030aae7a87babe1a0fea2eca533a8cca9aca9da2c41218ca688a890a27eac5aa541aa1c2ce428fb9f1a2e73a70e25b82d6e9cf5a3099b96290a2b00807f29072817a50c28f92af4a3b79a0da1b2a8412dda2c192cfaa8bb2da9a3661db82e41acf799aa9d54ab10a91a28a0916fa870a1a52b54a8a0193fac242619a3b4a9b9a92d26f32d32a4f22c38a5182f5e9e48aba4a49c2c612f2aacb89ea7a3cf1f222119a92ea5a328bfa95690b225b9a36a9dcdae092b2d2c0ba8c0a01821', NULL, NULL, 0, NULL, 9, '2026-12-29 03:08:35.587311+00', '2026-12-29 03:08:35.587311+00');
INSERT INTO public.claims VALUES ('59d81f5f46e4e341f2a698c16bc79ee0', 'The Kestle hospital has closed its maternity ward.', '\xb5a04d9d1aa9521587a09d256dada1aa9427a928a1271da4e5ab78ac0ca969a0492aa4ac0a26a4a87f19bc22d72707a9adad4a295817b928b2a6bca4ce201eaa61aa1ab0542d4a2c92a99b2dd62ef82b8c2539a6bcad92267c2b949ff2a725a305a403a43fa21eac6a255327b129b2ae390fc8ac17aa772370a5cd260d16b02437219eaa2f2beba41d30f1aea82c24a9712c7e2e35276926ec29441a8a2458a6582780a96eaad9aab4abbe29052036abb828d8a968a6002430a7a5a9712874ab51aad5952aac6c245d0bdb1e3129042807a139acdd26292738acd62386a88ca539a283210e2be32d6c2c88202c275d2a5027df2b0ca969a632ae3523cdaa0080301cb0a81624ac96022e699430adcfaa5b2edaa60d24b6a7ea2892b1e9ab6b2952a6352b99a6632e3128432a80a7dc2c4922eea3a029aa966623472328ae9e21b52d299ce5aa6127f8a9df1f3ba891a89eaf16a8881e409b2f8c00aa36a76b1d3d294faa722fc2ae55aa9b244598612f99279b1da82814aaed252725332b32ad932175b067a3832aa42757a377aa892a34abbf29aca6612119a12e2501a49fa547313f2ab32508287c298ca9fba1a231c2ac4aacccae0d2b7c20bc29092800008a28ce2259acad2618242aa1c5213f284ba9082e0a2a69a7721fb1241a2b7c293ca4b92a09af141d1cac24a9d6a76da0fca44d2cfcafb02cf32280a804a6d8a91010cd2aad2f681ecfa4bda7842814ab9f26ab235ea7ce2c6d2b9f2afa2d9c9e0928bfa8afa9dcac1cac532841ade128852a8e9177288daad828d5a91a8c5d289ba950ae2a2ea82846aacca61da76c28162af611a128832476289fa79f9c46196b270aa9469f71288f27161f5c293da2c52543a8b59fa39e83a8eda983a500804c2b8e2a362b7d29e61fb1b053aacd29c62a342beeac972c22a97e2c94ad342e67a97828c62bd3ab75abb6aac39d142ad605fd28a6aa5aa868a12ca66a288c1ea52a6a25a7aad928702cca2664a9942ce8247cae89a352a6c9195caab622842d2fabac20dbac85a80b26bea69b9dea2760a6e1a47a25dc29c7a599a8e626242a', NULL, NULL, 15, NULL, 8, '2026-12-29 03:08:37.838238+00', '2026-12-29 03:08:37.838238+00');
INSERT INTO public.claims VALUES ('2d8900cfc6e6aad2ab8af3daa99f1bd0', 'In March 2025 unemployment in Selm rose to 14 percent.', NULL, NULL, NULL, NULL, NULL, 11, '2026-12-29 03:08:36.844111+00', '2026-12-29 03:08:38.003311+00');
INSERT INTO public.claimstream_schema VALUES ('0001');
INSERT INTO public.counters VALUES ('accepted', 9);
INSERT INTO public.counters VALUES ('checked', 9);
INSERT INTO public.counters VALUES ('pending:backfill', 0);
INSERT INTO public.counters VALUES ('verdict:not_enough_evidence', 9);
INSERT INTO public.counters VALUES ('last_change', 23);
INSERT INTO public.deployment VALUES ('embedder', 'sentence-transformers/all-MiniLM-L6-v2');
INSERT INTO public.evidence_holdings VALUES ('da6e13a6c697a9bf313e6c12db9d180e', 1, '20261229030834283723');
INSERT INTO public.evidence_holdings VALUES ('da6e13a6c697a9bf313e6c12db9d180e', 2, '20261229030834283723');
INSERT INTO public.evidence_items VALUES (1, 'a770c5319f98d5cf7bea839371eb1790', 'passage', 'p0', 'Posts shared thousands of times claim that the Lorne reservoir has been poisoned with arsenic.', NULL, NULL, NULL, NULL, NULL, '\x2b797c3b8faf8d3ca87f903d1780883c5a1ce83df859c2bda0c8ac3dddf2e73c7ebba23b5b3392bde090a7bdf8da89bca324393d228691bc16bbf5bda71ae7bc492334bd47602dbded1fcd3a26f1b83c508ad5bc511f1f3dc3521c3dc24a0b3dcad20cbdd145283d7050733dc538223c74d2a0bdab2567bc4bf441bd482b273d81ac1cbd3c9eb2bdd8d3bc3cf921873ca38f8fbcfb1b563c7a3346bdea4d91bc90079c3d300504bd17aacbbc4e05773d42abdcbdeebb3e3d339282bd9b08f1bd3adf4cbb2b528b3be5b292bd9c6b373d267ccdbc915525bd3b43d43c30341bbea2d325bddd02063df78209bdcef4463d4a24313df8be973d2f5e2bbb936ba53c4528a23dd15e863cc03000bd9b4d383cf4339f3c48e1a8bb62d1cb3deab815bbfce46ebd6a5365bd5c677bbcb333103bef3b913da5d887bd687e49b74f5d0dbd6ea000bddd95373dea97d53d8ed42bbdf7e1263d3254c3bc661d00bd3c5a37bd5f2142bd2ef097bc22add03d8d38173d2fab2c3d1e0d03bc6286ba3dfab9b83d62b1babc1e66523715fd01bdaffb273d64c252bd81aaa93ce136debd4de580bc89711d3d6f8e20bd442b7dbc5323e83c23b7df3b35ecc6bcc5f50f3d385d0ebd415a5b3d420d843c4cb3053dcf9f80bcd64a713dcf4894bc9838a5bd7d2cb1bccc0d30bd40d6c8bbd1cedfbb573efa3cf53d26bdc5de4fbdf1aecdbdc8dc3e89d50b863d8684693d56df003c2f8d66bc5a2ea3bc57456fbdd0397abd57881fb8ff2e503d900fb6bc491c8cbcdbe9d0bdf1ca8abde606a1bcced863bd9bfc31bda25918bcf4178b3c9c23063d34033fbd91ab983d42e63bbdb63bbbbc436ffcbca23e1ebde190203b1fddc9bb907b543d74d6993cdea43b3d5c9ef4bbbb9582bd1eac073cac7ae3bc8d037e3cf98e053d081fec3c42b32d3dcdb81fbd36c192b9c45212bd3d67563c210a10bcd6adff3c4bda18bc7e531e3c20bdbebd86f85e3d10d55b3d3d8d5ebdf74d95bd8a0b66bc560be63c0eefc63c6e3526bd5e815b3ded764abdcf5cffba66ac8e3dcfa2bf3dc274723de88e253d7a9171bd59f3043d23323e3d7bcf3b3dddef19bd34d17ebbc3df6a3df508db3c84aaeebc64c39d3c9a4677bd38b6c0bc1702e4bd5a9b70bdce1616bd62e7f7bb59e573bd43f3d13d890a033de3fca5bd0459a63d6b8c9c3d42dbb6bc1179ff3c526488bcd59176bcdf37c13c42549c3d4d454b3d33642dbdf937483d8101bcbde265efbdb6048c086e5311bc7aa619bc5b0d6a3cd1a7b53c02622bbd2de2bbbc18dac2bbe3ebc53dfa4b493d9cc98e3d36d6c23b60978b3de535383dc31fa7bdaf7821bcae7b103d19f8513dc9ac663c9ef7bfbce4e9b53ca17c74bd858747bb37f820bdc927f13a3a10afbbc586913dbc1b893cce91a0bd22be66bdc34799bcd7fa09bd2213833d54531abda5d11abdf2f2a5bd7261a43be75dd73db84c24bd5fdbe3bd76fd0cbdfa0cbf3d2362a3bcfc55a03cb82d9f3d262f843c593ff7bbfb65923c0e7a603d6799b73de8b8d73bb6aa603bbccdbcbcb840a8bcbc3d66bbba62263c7084cbbd0a879d3da39cfd3c8809b0bdd3d4023dbba3bd38aea6403d98f549bdd303e6bcdbab6d3d3bc4573c976645bdcf5116bde549133d42caecbdc6ee843d7aac70bc1b9a4fbdcc64a5bd58b006bda1f53f3d35a740bdf184953d6d6c5f3bc0232c3de888b23dc0120e3b4591903dbacab13b30eea53dcd21c7bcc79d7c3bf7fa0fbcdae163bddd1780bc2e128abde2710dbea524b2bda5ec1f3c0bd8923ce847acb24e08aa3cba6d373da46b4a3df275343c35c426bd104605bd55a4013e2291db3dbed138bcfed20abd1a8571bcb506c33d961e0a3dd7a42bbd2c63833de5796abc5525843dc42b57bc93387cbd472feeba98a5ee3c1e62af3c5107783cd313d0bcf8c3febaab966cbcd70489bc00b74e3c85f2823d1c849ebd446815bd7c0bbbbdcfb876bac565443dd49c953d1d6874bc2ca55abdb0539e3b9c6dc8bb5c3622bd8fe24dbdb0e4823d01fa843ce8a4373d25c34ebccbb6ba3cf114debde2389a3d551d603db7b710bc40f46f3c411d98bc2452d33c93582a3d6e21b23d1b2f9e3cacac843ca46328b9997b0c3ca023fabc3048213e859bf3ba73739b3d7b65eeba');
INSERT INTO public.evidence_items VALUES (2, '251ae43c960a3c6584f13a9321679a84', 'passage', 'p1', 'The Lorne reservoir supplies 40,000 homes.', NULL, NULL, NULL, NULL, NULL, '\xddcd803def8541bccd90863df6e297bcad28823ce03f50bd2cc34abde4571cbcc68b44bd384b40bce363a6bd54c152bd38f33d3d118d87bca05b32bd6466b33c784a5cbd8c3e05bd28e12c3d714714bd5e0a163d5635233df24deebb85dd9939cd44b03decb6963de7ba9ebc65e9483b7c81bcbcb50139bce9c0533be17123bd395fae3c218048bc99033a3d1aed473d96e61cbd6ff688ba0386dbbc7df3803dae8f8b3def591bbdea52b93af000943a761689bd60bd793d171e1ebd653d9abd5101923d04b2ac3cbaa79bbcdb92dc3de4c983bd2ca552bdedf2383cb103d53b644007bb6e4e69bdeb95e33cc5dfcf3c7eb8633d0879e1bc9d8166bced9db0bcfcad0a3d78ad0cbd6c3b3ebdcedba73d18d4643c4696c8bce202703d76830d3d37070dbcd2614ebd7bb7373dab188cbd1e31243cf7b42bbc5099633c15a774bd9fa4843d28eb133c6228293de3a7cfbbf2b11bbdcf17173cb7f086bb7f0930bce889653ddc4d5fbd1b5e3f3b9eee42bd887574bd5461cb3c0d794fbc94ee0c3d1c56bb3cd88846bd818ef9bb8ce2723d0c56fbbc85f2a1bd6559a33d089618bd6ef3e7b9226a4ebd85ebca3c328a8e3d6c7e23bd793443bde917c9bc886eeebc1ee7963c89dcb73d369bd23c8d1781bdde37ea3bfdfb63bd9b80e8bcd0e129bdb975d13b3e7344bd34f462bb1c8a27bd23e502bd3a91743d7fed64bdbcec82894a34643cb138cd3af45ee6bc7e9dbb3c11d2e6bcf85b55bdf5f4c0bcdca85a3d2837533b3958283b7ec3fb3cd6da75bdefe1cdbc0a659b3db7894fbc9b8161bd4ba7a43c505f823d0c69f03b9abae4bc883c093dccd03f3d478483bdcb90233d2f64fa3baf1ff1bd400a603d8224143d6247b3bae12ca83ca7b2043d97bed1bc09305f3d01cf7fbda9c6183cfd02913b389d0b3d5daa15bc50cafebb94c043bdb9c115bd5b46773d56941d3dc4cd913cafe848bdbf708e3da83e343d0ece053d35c9093be6d3223d621509bd5c31833c011829beeb030c3e15e972bdc97410bd8ace7fbd413665bd7319193d814dd43c2f770fbdfeec393a7f6d833adab0ab3cc98fc93d212ef9b9e54d1e3d4a27113d1d6aeb3db378c03da1f69f3c85b307bc620669bdbd199dbc6a059ebcb2d0adbda86f70bce392103d6e35bdbdd26d2e3e3f31bc3c70e34cbc8d75013de090fb3d256cd13d821604bc1f86633dbff22c3bae0fb3bcfb317b3c8b10903ccd8c30bd9705c13daf17c1bd6567d7bd50899f0996e06f3d8166123dfdc09dbc86d5b23c72d194bb0249ed3c49e8283dc1da39bc86b2293c5b60433dea3955bd6b4c963d8c421a3e7a231fbd807c8dbd3c149bbcfebe263c54c4aabd494d243c2b5688bc710997bc72c03e3b4a49d33c3aab1e3dc9ba6b3d6339513d664802be9e5136bc9eecafbd71b1863b9e3436bd599547bd756d45bc30eaa43da5d165bddcd7c83c0e169f3dd184623d94c6a7bd569b563c758b483d4799a4bdd8a95e3ca1fc033dcd4a07bd768d5c3d87bd323dcf70aebcd367703c56ddd43aeb6faf3cce45fc3c4e5f74bd1d0b69bd1f928cbcee3b8dbd85948e3d0ff9c53d8441c9bd99452739f687a53c34f59b3d7fab8439ca8d943d16b7eb3c0a25dd3ba75e07bd560762bdaf5df83cc64c7cbda23e22bd2fed50bd0f81733c19509abc6b92f1bbccac5f3d00a854bd820a913d08272a3d8053463dd944323cfc04bebc70e0eb3c925f603c74f2973d3cb782bdbec3133d733b74bde002f83ca44e9b3dd4fbb1bccd2cecbcd2bc7bbd9ba6af3bae43413ddd3e97b2cef50bbb959e803dc5cca9bcc71cf4b6b73089bd2135d8bdc3ef013e28f5203ed448643c05677b3d0b4bb13c77f4143d2fafbebcc3d2373d25a9aabc42f39dbd38c44f3d939c2f3d093c82bd71360f3d7ca75b3d5da7893ce1f34fbd3619833d8397783943b41cbd9823233db373693c5ddb873db5bd7fbd127c5a3dea828abd0d3ee0bd6c747e3d040ae73d8692083d526a1dbebf693d3d3b665bbcbaa2b4bba49dcbbcfc4108bda35521bd43c3b23c3bb4b2ba8aa4023d849df2bd522b173c674f283ddd1ee8bd99762dbc33f4843d1ec033bb14510d3d9fa7823d8a19efbc5bc4ebbca5f150bde8790d3d3d5daabcf5a652bc332b413d6acf99bc429e63bc');
INSERT INTO public.evidence_origins VALUES ('da6e13a6c697a9bf313e6c12db9d180e', 'rows 11', NULL, '2026-12-29 03:08:34.299652+00', NULL, NULL);
INSERT INTO public.post_claims VALUES (1, 'fc7afda0fbdda0c5ba0c5c7ca66c11e1', 0, true, 'The Orvale Council closed 12 public libraries in 2024.', NULL, '58ff1992efd12c24ef4cbb01edc1182a', '5c91d9eb3ee048a29be56570cc66bb26', 'ebd7f5fe904c13b2f1d7a40ac38e9392', '2026-06-02 12:00:00+00', NULL);
INSERT INTO public.post_claims VALUES (2, 'b22f9ef65bc6e7d5741b6ff4b9fedf33', 0, true, 'Tarnby''s ferry carried 90,000 passengers in 2023.', NULL, 'a4c31a889f8010759d0cb12493c94e75', 'c3e9fa0a55093b326e76832afb7f9734', '970247fddbbe9c36bb8df19489fcd133', '2026-06-02 12:00:00+00', NULL);
INSERT INTO public.post_claims VALUES (4, '8d0d03a8dc31ba5d3303ca2dc4d55d69', 0, true, 'Unemployment in Selm rose to 14 percent in March 2025.', NULL, 'fbf342cc1c85c234b9f9e828c7f0def6', '57eeade1127875a72bf7bf6ac4d000b9', 'e411495935fe6791c24a24e010def461', '2026-06-02 12:00:00+00', NULL);
INSERT INTO public.post_claims VALUES (6, '1942c3ce58e2510815d70755051eb47a', 0, true, 'The Harwick tunnel was closed to lorries yesterday (1 June 2026).', NULL, '3b36d25592d57baed31930251e5c7677', '4d6c8d51c86dfdcb83777ab6cc26df9f', '818407ea0fe6481c1ad7918fbfb6675c', '2026-06-02 12:00:00+00', NULL);
INSERT INTO public.post_claims VALUES (7, '1febb23ecdf2eaae3bb117aca25ce299', 0, true, 'The Dunmore bypass cost 80 million euros.', NULL, '821f13d3680a0a76929cad4ee7b95c58', '2622cfe9afe27d3180694de0e550c853', 'd2b8b003bd4aee0ab23708fd40fad466', '2026-06-02 12:00:00+00', NULL);
INSERT INTO public.post_claims VALUES (8, '0c1f824896cfdb30d4208e4682d304ee', 0, true, 'It is not true that: The Kestle hospital has closed its maternity ward.', NULL, '67c4da706357f6792ed5da48410912de', 'a81ee2999625027a8588ad83c738d31f', '66a223a19646631acfc05b85ebaa24f6', '2026-06-02 12:00:00+00', NULL);
INSERT INTO public.post_claims VALUES (9, '59d81f5f46e4e341f2a698c16bc79ee0', 0, false, 'The Kestle hospital has closed its maternity ward.', NULL, '63603af174f12dbd8666a609fe5d9465', 'e91cfa47b90b9fbfde2baefe67d2b296', 'da5c4dc582a4be84f308b717f3e9f2a0', '2026-06-02 12:00:00+00', NULL);
INSERT INTO public.post_claims VALUES (3, 'b22f9ef65bc6e7d5741b6ff4b9fedf33', 0, true, 'About ninety thousand rode the boat at Tarnby in 2023.', NULL, '5a3a9da225f7deb098310fd4bc1e1071', 'a69f6516b4f0b897319136a85533e759', 'c643fa963f8db75f1c5ec2c9245c85b7', '2026-06-02 12:00:00+00', NULL);
INSERT INTO public.post_claims VALUES (5, '2d8900cfc6e6aad2ab8af3daa99f1bd0', 0, true, 'In March 2025 unemployment in Selm rose to 14 percent.', NULL, 'e43ad6b96aa7e098c4eae3ea359bfd98', '8848df134d0ea608adffb9d31087725f', '68e95ecb0bbc50494e9213d7caa4bda4', '2026-06-02 12:00:00+00', NULL);
INSERT INTO public.posts VALUES (1, 'ebd7f5fe904c13b2f1d7a40ac38e9392', NULL, NULL, '12', NULL, 'OMG!! the Orvale council closed 12 public libraries in 2024, wake up people', NULL, NULL, NULL, '2026-06-02 12:00:00+00', NULL, NULL, '2026-12-29 03:08:34.464088+00', false, 'checked', NULL, '2026-12-29 03:08:34.464088+00', NULL, NULL, 1, 1, NULL, '2026-12-29 03:08:35.587311+00', 'en', 0.9971, NULL, '6df598e2116d6a30', '{"queue": 54.22, "clean": 16.85, "detect": 9.05, "extract": 15.74, "normalize": 301.48, "group": 30.91, "retrieve": 18.68, "rerank": 0.19, "total": 447.13, "end_to_end": 1123.22}');
INSERT INTO public.posts VALUES (2, '970247fddbbe9c36bb8df19489fcd133', NULL, NULL, '13', NULL, 'BREAKING: Tarnby''s ferry carried 90,000 passengers in 2023!!! share this', NULL, NULL, NULL, '2026-06-02 12:00:00+00', NULL, NULL, '2026-12-29 03:08:35.715163+00', false, 'checked', NULL, '2026-12-29 03:08:35.715163+00', NULL, NULL, 1, 1, NULL, '2026-12-29 03:08:36.322868+00', 'en', 0.999, NULL, '6df598e2116d6a30', '{"queue": 30.9, "clean": 13.94, "detect": 4.17, "extract": 15.21, "normalize": 344.04, "group": 38.16, "retrieve": 75.99, "rerank": 0.18, "total": 522.58, "end_to_end": 607.71}');
INSERT INTO public.posts VALUES (3, 'c643fa963f8db75f1c5ec2c9245c85b7', NULL, NULL, '14', NULL, 'wow, about ninety thousand rode the boat at Tarnby in 2023 apparently', NULL, NULL, NULL, '2026-06-02 12:00:00+00', NULL, NULL, '2026-12-29 03:08:36.377648+00', false, 'checked', NULL, '2026-12-29 03:08:36.377648+00', NULL, NULL, 1, 1, NULL, '2026-12-29 03:08:36.705072+00', 'en', 0.9956, NULL, '6df598e2116d6a30', '{"queue": 31.96, "clean": 6.16, "detect": 5.29, "extract": 0.67, "normalize": 215.81, "group": 24.18, "retrieve": 4.81, "rerank": 8.77, "total": 297.65, "end_to_end": 327.42}');
INSERT INTO public.posts VALUES (4, 'e411495935fe6791c24a24e010def461', NULL, NULL, '15', NULL, 'Unemployment in Selm rose to 14 percent in March 2025.', NULL, NULL, NULL, '2026-06-02 12:00:00+00', NULL, NULL, '2026-12-29 03:08:36.748951+00', false, 'checked', NULL, '2026-12-29 03:08:36.748951+00', NULL, NULL, 1, 1, NULL, '2026-12-29 03:08:36.844111+00', 'en', 0.9991, NULL, '6df598e2116d6a30', '{"queue": 13.8, "clean": 8.96, "detect": 7.97, "extract": 0.47, "normalize": 0.3, "group": 22.96, "retrieve": 9.63, "rerank": 0.14, "total": 64.22, "end_to_end": 95.16}');
INSERT INTO public.posts VALUES (5, '68e95ecb0bbc50494e9213d7caa4bda4', NULL, NULL, '16', NULL, 'In March 2025 unemployment in Selm rose to 14 percent.', NULL, NULL, NULL, '2026-06-02 12:00:00+00', NULL, NULL, '2026-12-29 03:08:36.884255+00', false, 'checked', NULL, '2026-12-29 03:08:36.884255+00', NULL, NULL, 1, 1, NULL, '2026-12-29 03:08:37.000563+00', 'en', 0.9991, NULL, '6df598e2116d6a30', '{"queue": 15.25, "clean": 10.14, "detect": 3.44, "extract": 4.9, "normalize": 0.33, "group": 54.02, "total": 88.07, "end_to_end": 116.31}');
INSERT INTO public.posts VALUES (6, '818407ea0fe6481c1ad7918fbfb6675c', NULL, NULL, '17', NULL, 'The Harwick tunnel was closed to lorries yesterday.', NULL, NULL, NULL, '2026-06-02 12:00:00+00', NULL, NULL, '2026-12-29 03:08:37.039105+00', false, 'checked', NULL, '2026-12-29 03:08:37.039105+00', NULL, NULL, 1, 1, NULL, '2026-12-29 03:08:37.148133+00', 'en', 0.9983, NULL, '6df598e2116d6a30', '{"queue": 19.3, "clean": 10.1, "detect": 3.83, "extract": 2.54, "normalize": 0.32, "group": 19.68, "retrieve": 12.15, "rerank": 0.14, "total": 68.05, "end_to_end": 109.03}');
INSERT INTO public.posts VALUES (7, 'd2b8b003bd4aee0ab23708fd40fad466', NULL, NULL, '18', NULL, 'LOL the Dunmore bypass cost 80 million euros, can you believe it', NULL, NULL, NULL, '2026-06-02 12:00:00+00', NULL, NULL, '2026-12-29 03:08:37.192539+00', false, 'checked', NULL, '2026-12-29 03:08:37.192539+00', NULL, NULL, 1, 1, NULL, '2026-12-29 03:08:37.443934+00', 'en', 0.9898, NULL, '6df598e2116d6a30', '{"queue": 14.59, "clean": 13.05, "detect": 7.94, "extract": 0.48, "normalize": 148.75, "group": 19.38, "retrieve": 10.95, "rerank": 0.13, "total": 215.27, "end_to_end": 251.39}');
INSERT INTO public.posts VALUES (8, '66a223a19646631acfc05b85ebaa24f6', NULL, NULL, '19', NULL, 'FALSE: The Kestle hospital has closed its maternity ward.', NULL, NULL, NULL, '2026-06-02 12:00:00+00', NULL, NULL, '2026-12-29 03:08:37.484767+00', false, 'checked', NULL, '2026-12-29 03:08:37.484767+00', NULL, NULL, 1, 1, NULL, '2026-12-29 03:08:37.627446+00', 'en', 0.9989, NULL, '6df598e2116d6a30', '{"queue": 18.32, "clean": 9.76, "detect": 8.82, "extract": 3.41, "normalize": 0.4, "group": 41.95, "retrieve": 16.46, "rerank": 0.21, "total": 99.33, "end_to_end": 142.68}');
INSERT INTO public.posts VALUES (9, 'da5c4dc582a4be84f308b717f3e9f2a0', NULL, NULL, '20', NULL, 'Is it true that the Kestle hospital has closed its maternity ward?', NULL, NULL, NULL, '2026-06-02 12:00:00+00', NULL, NULL, '2026-12-29 03:08:37.691173+00', false, 'checked', NULL, '2026-12-29 03:08:37.691173+00', NULL, NULL, 1, 1, NULL, '2026-12-29 03:08:37.838238+00', 'en', 0.9975, NULL, '6df598e2116d6a30', '{"queue": 26.98, "clean": 17.57, "detect": 4.95, "extract": 5.22, "normalize": 0.48, "group": 37.88, "retrieve": 17.89, "rerank": 0.2, "total": 111.15, "end_to_end": 147.06}');
INSERT INTO public.reviews VALUES (1, 'fc7afda0fbdda0c5ba0c5c7ca66c11e1', 'correct', 9, NULL, 'desk', 'Checked.', '2026-12-29 03:08:37.893997+00');
INSERT INTO public.reviews VALUES (2, '1942c3ce58e2510815d70755051eb47a', 'correct', 10, NULL, 'desk', 'Checked.', '2026-12-29 03:08:37.93558+00');
INSERT INTO public.reviews VALUES (3, '13c60e868636825111eadd3a368255ed', 'merge', NULL, 'b22f9ef65bc6e7d5741b6ff4b9fedf33', 'desk', NULL, '2026-12-29 03:08:37.972386+00');
INSERT INTO public.reviews VALUES (4, '8d0d03a8dc31ba5d3303ca2dc4d55d69', 'split', NULL, '2d8900cfc6e6aad2ab8af3daa99f1bd0', 'desk', NULL, '2026-12-29 03:08:38.003311+00');
INSERT INTO public.verdicts VALUES (1, 'fc7afda0fbdda0c5ba0c5c7ca66c11e1', 'not_enough_evidence', 1, '{"supported": 0.0, "refuted": 0.0, "conflicting": 0.0, "not_enough_evidence": 1.0}', 'evidence', 'No passage in the evidence bears on the claim.', '[]', '[]', 'fast', 'flan-t5-small@0fc9ddf+2609278 all-MiniLM-L6-v2@1110a24+209d228 all-MiniLM-L6-v2@1110a24+c05a38c all-MiniLM-L6-v2@1110a24 ms-marco-MiniLM-L6-v2@233902d+7f5db92 nli-deberta-v3-xsmall@a150876+ed14270 ms-marco-MiniLM-L6-v2@233902d+6207edf nli-deberta-v3-xsmall@a150876 settings@1ea3184', '2', 'd7f0c03a7ef9bd900d891dd97e8c0429', 2, NULL, '2026-12-29 03:08:35.587311+00');
INSERT INTO public.verdicts VALUES (2, 'b22f9ef65bc6e7d5741b6ff4b9fedf33', 'not_enough_evidence', 1, '{"supported": 0.0, "refuted": 0.0, "conflicting": 0.0, "not_enough_evidence": 1.0}', 'evidence', 'No passage in the evidence bears on the claim.', '[]', '[]', 'fast', 'flan-t5-small@0fc9ddf+2609278 all-MiniLM-L6-v2@1110a24+209d228 all-MiniLM-L6-v2@1110a24+c05a38c all-MiniLM-L6-v2@1110a24 ms-marco-MiniLM-L6-v2@233902d+7f5db92 nli-deberta-v3-xsmall@a150876+ed14270 ms-marco-MiniLM-L6-v2@233902d+6207edf nli-deberta-v3-xsmall@a150876 settings@1ea3184', '2', 'd7f0c03a7ef9bd900d891dd97e8c0429', 2, NULL, '2026-12-29 03:08:36.322868+00');
INSERT INTO public.verdicts VALUES (3, '13c60e868636825111eadd3a368255ed', 'not_enough_evidence', 1, '{"supported": 0.0, "refuted": 0.0, "conflicting": 0.0, "not_enough_evidence": 1.0}', 'evidence', 'No passage in the evidence bears on the claim.', '[]', '[]', 'fast', 'flan-t5-small@0fc9ddf+2609278 all-MiniLM-L6-v2@1110a24+209d228 all-MiniLM-L6-v2@1110a24+c05a38c all-MiniLM-L6-v2@1110a24 ms-marco-MiniLM-L6-v2@233902d+7f5db92 nli-deberta-v3-xsmall@a150876+ed14270 ms-marco-MiniLM-L6-v2@233902d+6207edf nli-deberta-v3-xsmall@a150876 settings@1ea3184', '2', 'd7f0c03a7ef9bd900d891dd97e8c0429', 2, NULL, '2026-12-29 03:08:36.705072+00');
INSERT INTO public.verdicts VALUES (4, '8d0d03a8dc31ba5d3303ca2dc4d55d69', 'not_enough_evidence', 1, '{"supported": 0.0, "refuted": 0.0, "conflicting": 0.0, "not_enough_evidence": 1.0}', 'evidence', 'No passage in the evidence bears on the claim.', '[]', '[]', 'fast', 'flan-t5-small@0fc9ddf+2609278 all-MiniLM-L6-v2@1110a24+209d228 all-MiniLM-L6-v2@1110a24+c05a38c all-MiniLM-L6-v2@1110a24 ms-marco-MiniLM-L6-v2@233902d+7f5db92 nli-deberta-v3-xsmall@a150876+ed14270 ms-marco-MiniLM-L6-v2@233902d+6207edf nli-deberta-v3-xsmall@a150876 settings@1ea3184', '2', 'd7f0c03a7ef9bd900d891dd97e8c0429', 2, NULL, '2026-12-29 03:08:36.844111+00');
INSERT INTO public.verdicts VALUES (5, '1942c3ce58e2510815d70755051eb47a', 'not_enough_evidence', 1, '{"supported": 0.0, "refuted": 0.0, "conflicting": 0.0, "not_enough_evidence": 1.0}', 'evidence', 'No passage in the evidence bears on the claim.', '[]', '[]', 'fast', 'flan-t5-small@0fc9ddf+2609278 all-MiniLM-L6-v2@1110a24+209d228 all-MiniLM-L6-v2@1110a24+c05a38c all-MiniLM-L6-v2@1110a24 ms-marco-MiniLM-L6-v2@233902d+7f5db92 nli-deberta-v3-xsmall@a150876+ed14270 ms-marco-MiniLM-L6-v2@233902d+6207edf nli-deberta-v3-xsmall@a150876 settings@1ea3184', '2', 'd7f0c03a7ef9bd900d891dd97e8c0429', 2, NULL, '2026-12-29 03:08:37.148133+00');
INSERT INTO public.verdicts VALUES (6, '1febb23ecdf2eaae3bb117aca25ce299', 'not_enough_evidence', 1, '{"supported": 0.0, "refuted": 0.0, "conflicting": 0.0, "not_enough_evidence": 1.0}', 'evidence', 'No passage in the evidence bears on the claim.', '[]', '[]', 'fast', 'flan-t5-small@0fc9ddf+2609278 all-MiniLM-L6-v2@1110a24+209d228 all-MiniLM-L6-v2@1110a24+c05a38c all-MiniLM-L6-v2@1110a24 ms-marco-MiniLM-L6-v2@233902d+7f5db92 nli-deberta-v3-xsmall@a150876+ed14270 ms-marco-MiniLM-L6-v2@233902d+6207edf nli-deberta-v3-xsmall@a150876 settings@1ea3184', '2', 'd7f0c03a7ef9bd900d891dd97e8c0429', 2, NULL, '2026-12-29 03:08:37.443934+00');
INSERT INTO public.verdicts VALUES (7, '0c1f824896cfdb30d4208e4682d304ee', 'not_enough_evidence', 1, '{"supported": 0.0, "refuted": 0.0, "conflicting": 0.0, "not_enough_evidence": 1.0}', 'evidence', 'On the rumour that this denies: No passage in the evidence bears on the claim.', '[]', '[]', 'fast', 'flan-t5-small@0fc9ddf+2609278 all-MiniLM-L6-v2@1110a24+209d228 all-MiniLM-L6-v2@1110a24+c05a38c all-MiniLM-L6-v2@1110a24 ms-marco-MiniLM-L6-v2@233902d+7f5db92 nli-deberta-v3-xsmall@a150876+ed14270 ms-marco-MiniLM-L6-v2@233902d+6207edf nli-deberta-v3-xsmall@a150876 settings@1ea3184', '2', 'd7f0c03a7ef9bd900d891dd97e8c0429', 2, NULL, '2026-12-29 03:08:37.627446+00');
INSERT INTO public.verdicts VALUES (8, '59d81f5f46e4e341f2a698c16bc79ee0', 'not_enough_evidence', 1, '{"supported": 0.0, "refuted": 0.0, "conflicting": 0.0, "not_enough_evidence": 1.0}', 'evidence', 'No passage in the evidence bears on the claim.', '[]', '[]', 'fast', 'flan-t5-small@0fc9ddf+2609278 all-MiniLM-L6-v2@1110a24+209d228 all-MiniLM-L6-v2@1110a24+c05a38c all-MiniLM-L6-v2@1110a24 ms-marco-MiniLM-L6-v2@233902d+7f5db92 nli-deberta-v3-xsmall@a150876+ed14270 ms-marco-MiniLM-L6-v2@233902d+6207edf nli-deberta-v3-xsmall@a150876 settings@1ea3184', '2', 'd7f0c03a7ef9bd900d891dd97e8c0429', 2, NULL, '2026-12-29 03:08:37.838238+00');
INSERT INTO public.verdicts VALUES (9, 'fc7afda0fbdda0c5ba0c5c7ca66c11e1', 'refuted', 1, '{"supported": 0.0, "refuted": 1.0, "conflicting": 0.0, "not_enough_evidence": 0.0}', 'review', NULL, '[{"id": "review", "text": "Checked.", "url": null, "publisher": "desk", "published_at": null, "relevance": 1.0, "weight": 1.0, "stance": "neutral"}]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-29 03:08:37.893997+00');
INSERT INTO public.verdicts VALUES (10, '1942c3ce58e2510815d70755051eb47a', 'refuted', 1, '{"supported": 0.0, "refuted": 1.0, "conflicting": 0.0, "not_enough_evidence": 0.0}', 'review', NULL, '[{"id": "review", "text": "Checked.", "url": null, "publisher": "desk", "published_at": null, "relevance": 1.0, "weight": 1.0, "stance": "neutral"}]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-29 03:08:37.93558+00');
INSERT INTO public.verdicts VALUES (11, '2d8900cfc6e6aad2ab8af3daa99f1bd0', 'not_enough_evidence', 1, '{"supported": 0.0, "refuted": 0.0, "conflicting": 0.0, "not_enough_evidence": 1.0}', 'evidence', 'Split from another claim, and not checked yet. Its next post, or `claimstream recheck`, checks it.', '[]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-29 03:08:38.003311+00');
INSERT INTO public.versions VALUES ('6df598e2116d6a30', '{"profile": "fast", "models": "flan-t5-small@0fc9ddf+2609278 all-MiniLM-L6-v2@1110a24+209d228 all-MiniLM-L6-v2@1110a24+c05a38c all-MiniLM-L6-v2@1110a24 ms-marco-MiniLM-L6-v2@233902d+7f5db92 nli-deberta-v3-xsmall@a150876+ed14270 ms-marco-MiniLM-L6-v2@233902d+6207edf nli-deberta-v3-xsmall@a150876 settings@1ea3184", "evidence": "2"}');
SELECT pg_catalog.setval('public.backfills_number_seq', 1, false);
SELECT pg_catalog.setval('public.evidence_items_key_seq', 2, true);
SELECT pg_catalog.setval('public.posts_number_seq', 9, true);
SELECT pg_catalog.setval('public.rejects_number_seq', 1, false);
SELECT pg_catalog.setval('public.reviews_id_seq', 4, true);
SELECT pg_catalog.setval('public.verdicts_id_seq', 11, true);
ALTER TABLE ONLY public.claimstream_schema
    ADD CONSTRAINT claimstream_schema_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.alert_deliveries
    ADD CONSTRAINT pk_alert_deliveries PRIMARY KEY (claim_id, rule);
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
CREATE INDEX ix_changes_kind_number ON public.changes USING btree (kind, number);
CREATE INDEX ix_claims_emptied ON public.claims USING btree (last_seen_at) WHERE (text IS NULL);
CREATE INDEX ix_claims_last_seen_at ON public.claims USING btree (last_seen_at);
CREATE INDEX ix_claims_merged_into ON public.claims USING btree (merged_into) WHERE (merged_into IS NOT NULL);
CREATE INDEX ix_claims_seen_through ON public.claims USING btree (seen_through) WHERE (seen_through IS NOT NULL);
CREATE INDEX ix_evidence_holdings_item ON public.evidence_holdings USING btree (item);
CREATE INDEX ix_evidence_items_unembedded ON public.evidence_items USING btree (key) WHERE (vector IS NULL);
CREATE INDEX ix_evidence_origins_parent ON public.evidence_origins USING btree (parent);
CREATE INDEX ix_post_claims_claim_id_posted_at ON public.post_claims USING btree (claim_id, posted_at);
CREATE INDEX ix_post_claims_sentence_key_post ON public.post_claims USING btree (sentence_key, post);
CREATE INDEX ix_post_claims_spread ON public.post_claims USING btree (posted_at, claim_id, account, asserts);
CREATE INDEX ix_post_claims_text_key_post ON public.post_claims USING btree (text_key, post);
CREATE INDEX ix_posts_account ON public.posts USING btree (account) WHERE (account IS NOT NULL);
CREATE INDEX ix_posts_alias ON public.posts USING btree (alias) WHERE (alias IS NOT NULL);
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
CREATE INDEX ix_tombstones_created_at ON public.tombstones USING btree (created_at);
CREATE INDEX ix_verdicts_claim_id_id ON public.verdicts USING btree (claim_id, id);
CREATE INDEX ix_verdicts_reviewed ON public.verdicts USING btree (id) WHERE ((basis)::text = 'review'::text);
ALTER TABLE ONLY public.alert_deliveries
    ADD CONSTRAINT fk_alert_deliveries_claim_id FOREIGN KEY (claim_id) REFERENCES public.claims(id) ON DELETE CASCADE;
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
