BEGIN TRANSACTION;
CREATE TABLE alert_deliveries (
	claim_id VARCHAR NOT NULL, 
	rule VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	attempts INTEGER NOT NULL, 
	due_at DATETIME, 
	delivered_at DATETIME, 
	error VARCHAR, 
	CONSTRAINT pk_alert_deliveries PRIMARY KEY (claim_id, rule), 
	CONSTRAINT fk_alert_deliveries_claim_id FOREIGN KEY(claim_id) REFERENCES claims (id) ON DELETE CASCADE
);
INSERT INTO "alert_deliveries" VALUES('b23dc21b8b8c21b15a97badb2b5e07aa','spreading','2026-12-31 11:21:26.724641',0,'2026-12-31 11:21:26.724641',NULL,NULL);
CREATE TABLE audit_posts (
	audit INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	post INTEGER NOT NULL, 
	stratum VARCHAR NOT NULL, 
	id_key VARCHAR NOT NULL, 
	text_key VARCHAR NOT NULL, 
	CONSTRAINT pk_audit_posts PRIMARY KEY (audit, position), 
	CONSTRAINT fk_audit_posts_audit FOREIGN KEY(audit) REFERENCES audits (number)
);
INSERT INTO "audit_posts" VALUES(1,0,7,'no_claim','55ba359d74d9058a4a3e389be1832b29','7612662407d5e43604f119199062bb3e');
INSERT INTO "audit_posts" VALUES(1,1,6,'refuted','b4465c9684f31a87ce1ba583793b6d32','924c5ef5714b376f2055b5cb06b2cd7c');
INSERT INTO "audit_posts" VALUES(1,2,3,'refuted','84398b5a9531de8e37e0ae5b60c058c6','0193f75f812b27eb840ab94d69f3572d');
INSERT INTO "audit_posts" VALUES(1,3,4,'supported','99d6bc25460b64fede094e394b38ff87','0cea3d615e77c537828bb44088f0ecea');
INSERT INTO "audit_posts" VALUES(1,4,8,'unchecked','80cd77a27f7ce5b88f9915800affc2ca','2a07fdbca816cd07e894d4a9eb93b422');
CREATE TABLE audits (
	number INTEGER NOT NULL, 
	seed INTEGER NOT NULL, 
	filters JSON NOT NULL, 
	sizes JSON NOT NULL, 
	CONSTRAINT pk_audits PRIMARY KEY (number)
);
INSERT INTO "audits" VALUES(1,1,'{}','{"unchecked": 2, "refuted": 3, "supported": 1, "no_claim": 1}');
CREATE TABLE backfills (
	number INTEGER NOT NULL, 
	"key" VARCHAR NOT NULL, 
	file VARCHAR NOT NULL, 
	started_at DATETIME NOT NULL, 
	CONSTRAINT pk_backfills PRIMARY KEY (number), 
	CONSTRAINT uq_backfills_key UNIQUE ("key")
);
INSERT INTO "backfills" VALUES(1,'ca7ac28473ddd64b2dc8a5afb8dab522','a.csv','2026-12-31 11:21:26.194291');
CREATE TABLE buckets (
	width INTEGER NOT NULL, 
	start INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	value INTEGER NOT NULL, 
	CONSTRAINT pk_buckets PRIMARY KEY (width, start, name)
);
INSERT INTO "buckets" VALUES(10,1798716080,'accepted',10);
INSERT INTO "buckets" VALUES(3600,1798714800,'accepted',10);
INSERT INTO "buckets" VALUES(10,1798716080,'failed',1);
INSERT INTO "buckets" VALUES(3600,1798714800,'failed',1);
INSERT INTO "buckets" VALUES(10,1798716080,'checked',5);
INSERT INTO "buckets" VALUES(10,1798716080,'latency:classify:15',5);
INSERT INTO "buckets" VALUES(10,1798716080,'latency:end_to_end:70',4);
INSERT INTO "buckets" VALUES(10,1798716080,'latency:queue:70',4);
INSERT INTO "buckets" VALUES(10,1798716080,'latency:total:100',4);
INSERT INTO "buckets" VALUES(10,1798716080,'verdict:refuted',5);
INSERT INTO "buckets" VALUES(3600,1798714800,'checked',5);
INSERT INTO "buckets" VALUES(3600,1798714800,'latency:classify:15',5);
INSERT INTO "buckets" VALUES(3600,1798714800,'latency:end_to_end:70',4);
INSERT INTO "buckets" VALUES(3600,1798714800,'latency:queue:70',4);
INSERT INTO "buckets" VALUES(3600,1798714800,'latency:total:100',4);
INSERT INTO "buckets" VALUES(3600,1798714800,'verdict:refuted',5);
INSERT INTO "buckets" VALUES(10,1798716080,'latency:end_to_end:200',1);
INSERT INTO "buckets" VALUES(10,1798716080,'latency:queue:150',2);
INSERT INTO "buckets" VALUES(10,1798716080,'latency:total:200',1);
INSERT INTO "buckets" VALUES(3600,1798714800,'latency:end_to_end:200',1);
INSERT INTO "buckets" VALUES(3600,1798714800,'latency:queue:150',2);
INSERT INTO "buckets" VALUES(3600,1798714800,'latency:total:200',1);
INSERT INTO "buckets" VALUES(10,1798716080,'deleted',1);
INSERT INTO "buckets" VALUES(3600,1798714800,'deleted',1);
INSERT INTO "buckets" VALUES(10,1798716080,'latency:end_to_end:150',1);
INSERT INTO "buckets" VALUES(10,1798716080,'latency:total:150',1);
INSERT INTO "buckets" VALUES(10,1798716080,'no_claim',1);
INSERT INTO "buckets" VALUES(3600,1798714800,'latency:end_to_end:150',1);
INSERT INTO "buckets" VALUES(3600,1798714800,'latency:total:150',1);
INSERT INTO "buckets" VALUES(3600,1798714800,'no_claim',1);
INSERT INTO "buckets" VALUES(10,1798716080,'rejected',1);
INSERT INTO "buckets" VALUES(3600,1798714800,'rejected',1);
INSERT INTO "buckets" VALUES(10,1798716080,'latency:end_to_end:50',1);
INSERT INTO "buckets" VALUES(10,1798716080,'latency:queue:30',1);
INSERT INTO "buckets" VALUES(10,1798716080,'latency:total:30',1);
INSERT INTO "buckets" VALUES(10,1798716080,'unsupported_language',1);
INSERT INTO "buckets" VALUES(3600,1798714800,'latency:end_to_end:50',1);
INSERT INTO "buckets" VALUES(3600,1798714800,'latency:queue:30',1);
INSERT INTO "buckets" VALUES(3600,1798714800,'latency:total:30',1);
INSERT INTO "buckets" VALUES(3600,1798714800,'unsupported_language',1);
CREATE TABLE changes (
	number INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	subject VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_changes PRIMARY KEY (number)
);
INSERT INTO "changes" VALUES(1,'claim','051a1322226fe42397e17723adbafa93','2026-12-31 11:21:26.227886');
INSERT INTO "changes" VALUES(2,'claim','26b95458efe70bd3d6da3dbf7a7a38f2','2026-12-31 11:21:26.227886');
INSERT INTO "changes" VALUES(3,'claim','b23dc21b8b8c21b15a97badb2b5e07aa','2026-12-31 11:21:26.227886');
INSERT INTO "changes" VALUES(4,'claim','fe73114c1cbb81dde769aabc9691b972','2026-12-31 11:21:26.227886');
INSERT INTO "changes" VALUES(5,'verdict','1','2026-12-31 11:21:26.227886');
INSERT INTO "changes" VALUES(6,'verdict','2','2026-12-31 11:21:26.227886');
INSERT INTO "changes" VALUES(7,'verdict','3','2026-12-31 11:21:26.227886');
INSERT INTO "changes" VALUES(8,'verdict','4','2026-12-31 11:21:26.227886');
INSERT INTO "changes" VALUES(9,'claim','051a1322226fe42397e17723adbafa93','2026-12-31 11:21:26.379867');
INSERT INTO "changes" VALUES(10,'claim','26b95458efe70bd3d6da3dbf7a7a38f2','2026-12-31 11:21:26.564613');
INSERT INTO "changes" VALUES(11,'verdict','6','2026-12-31 11:21:26.621839');
CREATE TABLE citations (
	claim_id VARCHAR NOT NULL, 
	source VARCHAR NOT NULL, 
	CONSTRAINT pk_citations PRIMARY KEY (claim_id, source), 
	CONSTRAINT fk_citations_claim_id FOREIGN KEY(claim_id) REFERENCES claims (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "citations" VALUES('051a1322226fe42397e17723adbafa93','008b19005df54f85e10653119e749891');
INSERT INTO "citations" VALUES('26b95458efe70bd3d6da3dbf7a7a38f2','008b19005df54f85e10653119e749891');
INSERT INTO "citations" VALUES('b23dc21b8b8c21b15a97badb2b5e07aa','008b19005df54f85e10653119e749891');
INSERT INTO "citations" VALUES('fe73114c1cbb81dde769aabc9691b972','008b19005df54f85e10653119e749891');
CREATE TABLE claim_words (
	claim_id VARCHAR NOT NULL, 
	word INTEGER NOT NULL, 
	added INTEGER NOT NULL, 
	CONSTRAINT pk_claim_words PRIMARY KEY (claim_id, word), 
	CONSTRAINT fk_claim_words_claim_id FOREIGN KEY(claim_id) REFERENCES claims (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "claim_words" VALUES('fe73114c1cbb81dde769aabc9691b972',99563145,1798716086);
INSERT INTO "claim_words" VALUES('b23dc21b8b8c21b15a97badb2b5e07aa',159432930,1798716086);
INSERT INTO "claim_words" VALUES('26b95458efe70bd3d6da3dbf7a7a38f2',227883312,1798716086);
INSERT INTO "claim_words" VALUES('26b95458efe70bd3d6da3dbf7a7a38f2',953387240,1798716086);
INSERT INTO "claim_words" VALUES('b23dc21b8b8c21b15a97badb2b5e07aa',953387240,1798716086);
INSERT INTO "claim_words" VALUES('fe73114c1cbb81dde769aabc9691b972',1141909396,1798716086);
INSERT INTO "claim_words" VALUES('fe73114c1cbb81dde769aabc9691b972',2044399004,1798716086);
CREATE TABLE claims (
	id VARCHAR NOT NULL, 
	text VARCHAR, 
	vector BLOB, 
	context VARCHAR, 
	obstacle VARCHAR, 
	seen_through INTEGER, 
	merged_into VARCHAR, 
	verdict_id INTEGER, 
	first_seen_at DATETIME NOT NULL, 
	last_seen_at DATETIME NOT NULL, searchable VARCHAR, typed_for VARCHAR, revision INTEGER DEFAULT '1' NOT NULL, narrative_id VARCHAR, founds VARCHAR, disputed_by INTEGER, 
	CONSTRAINT pk_claims PRIMARY KEY (id)
);
INSERT INTO "claims" VALUES('051a1322226fe42397e17723adbafa93',NULL,NULL,NULL,NULL,NULL,NULL,1,'2026-12-31 11:21:26.227886','2026-12-31 11:21:26.227886',NULL,NULL,3,NULL,NULL,NULL);
INSERT INTO "claims" VALUES('26b95458efe70bd3d6da3dbf7a7a38f2','The bridge is shut.',NULL,NULL,NULL,NULL,'b23dc21b8b8c21b15a97badb2b5e07aa',3,'2026-12-31 11:21:26.227886','2026-12-31 11:21:26.227886','the bridge is shut.',NULL,3,NULL,NULL,NULL);
INSERT INTO "claims" VALUES('b23dc21b8b8c21b15a97badb2b5e07aa','The bridge is closed.',NULL,NULL,NULL,NULL,NULL,4,'2026-12-31 11:21:26.227886','2026-12-31 11:21:26.345858','the bridge is closed.',NULL,3,'2c61ceb83b04137c08b41058d57cb879','2c61ceb83b04137c08b41058d57cb879',NULL);
INSERT INTO "claims" VALUES('fe73114c1cbb81dde769aabc9691b972','Tolls doubled – €4 now 🌉',NULL,NULL,NULL,NULL,NULL,6,'2026-12-31 11:21:26.227886','2026-12-31 11:21:26.227886','tolls doubled – €4 now 🌉',NULL,4,'eb2006d7ae82dde6e6812e281e76afe0','eb2006d7ae82dde6e6812e281e76afe0',NULL);
CREATE TABLE claimstream_schema (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT claimstream_schema_pkc PRIMARY KEY (version_num)
);
INSERT INTO "claimstream_schema" VALUES('0005');
CREATE TABLE counters (
	name VARCHAR NOT NULL, 
	value INTEGER NOT NULL, 
	CONSTRAINT pk_counters PRIMARY KEY (name)
);
INSERT INTO "counters" VALUES('accepted',10);
INSERT INTO "counters" VALUES('pending:live',0);
INSERT INTO "counters" VALUES('failed',1);
INSERT INTO "counters" VALUES('pending:backfill',2);
INSERT INTO "counters" VALUES('checked',4);
INSERT INTO "counters" VALUES('verdict:refuted',5);
INSERT INTO "counters" VALUES('last_change',11);
INSERT INTO "counters" VALUES('deleted',1);
INSERT INTO "counters" VALUES('no_claim',1);
INSERT INTO "counters" VALUES('rejected',1);
INSERT INTO "counters" VALUES('unsupported_language',1);
INSERT INTO "counters" VALUES('last_narrative_change',1);
CREATE TABLE cursors (
	"key" VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	position VARCHAR NOT NULL, 
	moved_at DATETIME NOT NULL, 
	CONSTRAINT pk_cursors PRIMARY KEY ("key")
);
INSERT INTO "cursors" VALUES('36b066b9f17b1fae42595b0099190d36','jetstream','42','2026-12-31 11:21:26.162313');
CREATE TABLE deployment (
	name VARCHAR NOT NULL, 
	value VARCHAR NOT NULL, 
	CONSTRAINT pk_deployment PRIMARY KEY (name)
);
INSERT INTO "deployment" VALUES('profile','fast');
INSERT INTO "deployment" VALUES('embedder','sentence-transformers/all-MiniLM-L6-v2');
CREATE TABLE evidence_holdings (
	origin VARCHAR NOT NULL, 
	item INTEGER NOT NULL, 
	run VARCHAR NOT NULL, 
	CONSTRAINT pk_evidence_holdings PRIMARY KEY (origin, item)
);
INSERT INTO "evidence_holdings" VALUES('5fdfaa80ff3024c32a5b32c6e289599b',1,'20261231112126005985');
CREATE TABLE evidence_items (
	"key" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	digest VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	url VARCHAR, 
	publisher VARCHAR, 
	published_at DATE, 
	rating VARCHAR, 
	title VARCHAR, 
	vector BLOB, section VARCHAR, document VARCHAR, place INTEGER, reported JSON, 
	CONSTRAINT uq_evidence_items_digest UNIQUE (digest)
);
INSERT INTO "evidence_items" VALUES(1,'8577a5187436c29e681df173b0615299','passage','p1','The bridge opened in May.',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE evidence_origins (
	"key" VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	parent VARCHAR, 
	added_at DATETIME NOT NULL, 
	etag VARCHAR, 
	modified VARCHAR, reader INTEGER, 
	CONSTRAINT pk_evidence_origins PRIMARY KEY ("key")
);
INSERT INTO "evidence_origins" VALUES('5fdfaa80ff3024c32a5b32c6e289599b','notes',NULL,'2026-12-31 11:21:26.006718',NULL,NULL,NULL);
CREATE TABLE follows (
	"key" VARCHAR NOT NULL, 
	url VARCHAR NOT NULL, 
	checked_at DATETIME, 
	error VARCHAR, 
	CONSTRAINT pk_follows PRIMARY KEY ("key")
);
INSERT INTO "follows" VALUES('aff0ce10c096f2f54092ca37d0c0957f','https://example.org/feed.xml',NULL,NULL);
CREATE TABLE heartbeats (
	role VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	started_at DATETIME NOT NULL, 
	seen_at DATETIME NOT NULL, 
	details JSON NOT NULL, 
	CONSTRAINT pk_heartbeats PRIMARY KEY (role, name)
);
INSERT INTO "heartbeats" VALUES('worker','one','2026-12-31 11:21:26.033044','2026-12-31 11:21:26.033044','{"posts": 3}');
CREATE TABLE jobs (
	number INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	kind VARCHAR NOT NULL, 
	subject VARCHAR NOT NULL, 
	asked BOOLEAN NOT NULL, 
	spread INTEGER NOT NULL, 
	queued_at DATETIME NOT NULL, 
	due_at DATETIME, 
	token VARCHAR, 
	attempts INTEGER NOT NULL, 
	attempts_alone INTEGER NOT NULL, 
	error VARCHAR, 
	CONSTRAINT uq_jobs_kind_subject UNIQUE (kind, subject)
);
INSERT INTO "jobs" VALUES(1,'recheck','b23dc21b8b8c21b15a97badb2b5e07aa',1,4,'2026-12-31 11:21:26.736742',NULL,NULL,0,0,NULL);
CREATE TABLE merged_mentions (
	post INTEGER NOT NULL, 
	review INTEGER NOT NULL, 
	dropped JSON, 
	CONSTRAINT pk_merged_mentions PRIMARY KEY (post, review), 
	CONSTRAINT fk_merged_mentions_post FOREIGN KEY(post) REFERENCES posts (number) ON DELETE CASCADE, 
	CONSTRAINT fk_merged_mentions_review FOREIGN KEY(review) REFERENCES reviews (id) ON DELETE CASCADE
);
INSERT INTO "merged_mentions" VALUES(3,1,NULL);
CREATE TABLE narratives (
	id VARCHAR NOT NULL, 
	merged_into VARCHAR, 
	changed INTEGER NOT NULL, 
	title VARCHAR, 
	edited_by VARCHAR, 
	CONSTRAINT pk_narratives PRIMARY KEY (id)
);
INSERT INTO "narratives" VALUES('2c61ceb83b04137c08b41058d57cb879',NULL,1,'The bridge','ann');
INSERT INTO "narratives" VALUES('eb2006d7ae82dde6e6812e281e76afe0',NULL,1,NULL,NULL);
CREATE TABLE post_claims (
	post INTEGER NOT NULL, 
	claim_id VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	wording VARCHAR, 
	fallback VARCHAR, 
	text_key VARCHAR, 
	sentence_key VARCHAR, 
	account VARCHAR NOT NULL, 
	posted_at DATETIME NOT NULL, 
	verdict_id INTEGER, post_stance VARCHAR DEFAULT 'asserts' NOT NULL, copy_key VARCHAR, dated BOOLEAN DEFAULT 1 NOT NULL, looked_up BOOLEAN DEFAULT 0 NOT NULL, hashtags VARCHAR, 
	CONSTRAINT pk_post_claims PRIMARY KEY (post, claim_id), 
	CONSTRAINT fk_post_claims_claim_id FOREIGN KEY(claim_id) REFERENCES claims (id), 
	CONSTRAINT fk_post_claims_post FOREIGN KEY(post) REFERENCES posts (number) ON DELETE CASCADE
);
INSERT INTO "post_claims" VALUES(2,'b23dc21b8b8c21b15a97badb2b5e07aa',0,'The bridge is closed.',NULL,NULL,NULL,'c7e7eded0c8e1a94bca1891d259387b1','2026-06-01 12:00:00.000000',NULL,'asserts',NULL,1,0,NULL);
INSERT INTO "post_claims" VALUES(3,'b23dc21b8b8c21b15a97badb2b5e07aa',0,'The bridge is shut.',NULL,NULL,NULL,'538abbc14d12e54b42d40c62f40a217f','2026-06-01 12:01:00.000000',NULL,'asserts',NULL,1,0,NULL);
INSERT INTO "post_claims" VALUES(4,'fe73114c1cbb81dde769aabc9691b972',0,'Tolls doubled – €4 now 🌉',NULL,NULL,NULL,'0c66f22e619e8d105f4741a6109fe69f','2026-06-01 12:02:00.000000',NULL,'asserts',NULL,1,0,NULL);
INSERT INTO "post_claims" VALUES(6,'b23dc21b8b8c21b15a97badb2b5e07aa',0,'The bridge is closed.',NULL,NULL,NULL,'5435e318805766bd7c2e20f9f723c6ab','2026-12-31 11:21:26.194291',5,'asserts',NULL,0,0,NULL);
CREATE TABLE posts (
	number INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	"key" VARCHAR NOT NULL, 
	alias VARCHAR, 
	platform VARCHAR, 
	post_id VARCHAR NOT NULL, 
	source VARCHAR, 
	text VARCHAR, 
	author VARCHAR, 
	account VARCHAR, 
	url VARCHAR, 
	created_at DATETIME, 
	edited_at DATETIME, 
	as_of DATE, 
	accepted_at DATETIME NOT NULL, 
	live BOOLEAN NOT NULL, 
	status VARCHAR NOT NULL, 
	lane VARCHAR, 
	queued_at DATETIME NOT NULL, 
	due_at DATETIME, 
	token VARCHAR, 
	attempts INTEGER NOT NULL, 
	attempts_alone INTEGER NOT NULL, 
	error VARCHAR, 
	finished_at DATETIME, 
	language VARCHAR, 
	claim_score FLOAT, 
	fallback VARCHAR, 
	versions_key VARCHAR, 
	timings_ms JSON, context VARCHAR, context_id VARCHAR, parent VARCHAR, context_key VARCHAR, erased_key VARCHAR, 
	CONSTRAINT uq_posts_key UNIQUE ("key")
);
INSERT INTO "posts" VALUES(1,'9bdd9f41f7b7a7fa8e39fd421cc57081',NULL,NULL,'poison',NULL,'Post poison says that the bridge is closed.',NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-31 11:21:26.042248',1,'failed',NULL,'2026-12-31 11:21:26.042248',NULL,NULL,3,3,'ValueError','2026-12-31 11:21:26.147288',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "posts" VALUES(2,'89efad1ef7ff3c2b04b754c26c9fdd8f',NULL,'bluesky','0',NULL,'The bridge is closed.','author 0','c7e7eded0c8e1a94bca1891d259387b1',NULL,'2026-06-01 12:00:00.000000',NULL,NULL,'2026-12-31 11:21:26.162313',1,'checked',NULL,'2026-12-31 11:21:26.162313',NULL,NULL,1,0,NULL,'2026-12-31 11:21:26.227886','en',0.9,NULL,'58c7b1da6a84366b','{"queue": 59.91, "classify": 12.0, "total": 71.91, "end_to_end": 65.57}',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "posts" VALUES(3,'d3f240216e5bd4eaa0754ee336d72b5e',NULL,'bluesky','1',NULL,'The bridge is shut.','author 1','538abbc14d12e54b42d40c62f40a217f',NULL,'2026-06-01 12:01:00.000000',NULL,NULL,'2026-12-31 11:21:26.162313',1,'checked',NULL,'2026-12-31 11:21:26.162313',NULL,NULL,1,0,NULL,'2026-12-31 11:21:26.227886','en',0.9,NULL,'58c7b1da6a84366b','{"queue": 59.91, "classify": 12.0, "total": 71.91, "end_to_end": 65.57}',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "posts" VALUES(4,'36cb819c42f25e20974b4a0ebf6acf48',NULL,'bluesky','2',NULL,'Tolls doubled – €4 now 🌉','author 2','0c66f22e619e8d105f4741a6109fe69f',NULL,'2026-06-01 12:02:00.000000',NULL,NULL,'2026-12-31 11:21:26.162313',1,'checked',NULL,'2026-12-31 11:21:26.162313',NULL,NULL,1,0,NULL,'2026-12-31 11:21:26.227886','en',0.9,NULL,'58c7b1da6a84366b','{"queue": 59.91, "classify": 12.0, "total": 71.91, "end_to_end": 65.57}',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "posts" VALUES(5,'b8f226f96378b055cf442ff023dd137b',NULL,'bluesky','3',NULL,NULL,NULL,NULL,NULL,'2026-06-01 12:03:00.000000',NULL,NULL,'2026-12-31 11:21:26.162313',1,'deleted',NULL,'2026-12-31 11:21:26.162313',NULL,NULL,1,0,NULL,'2026-12-31 11:21:26.379867',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'6b01aea02d065ecd82f90a4c16c98d18');
INSERT INTO "posts" VALUES(6,'5435e318805766bd7c2e20f9f723c6ab',NULL,NULL,'dated',NULL,'The bridge is closed.',NULL,NULL,NULL,NULL,NULL,'2026-04-01','2026-12-31 11:21:26.194291',0,'checked',NULL,'2026-12-31 11:21:26.194291',NULL,NULL,1,1,NULL,'2026-12-31 11:21:26.345858','en',0.9,NULL,'58c7b1da6a84366b','{"queue": 140.63, "classify": 12.0, "total": 152.63, "end_to_end": 151.57}',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "posts" VALUES(7,'0de7a48bdf2ea6e194e53b8bfa68fe12',NULL,NULL,'chatter',NULL,'Good morning!',NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-31 11:21:26.379867',1,'no_claim',NULL,'2026-12-31 11:21:26.379867',NULL,NULL,1,1,NULL,'2026-12-31 11:21:26.495030','en',NULL,NULL,NULL,'{"queue": 102.55, "total": 102.55, "end_to_end": 115.16}','Hello.','hello','441d33e8c49fc7dbecd6c635c56b30f8','0f19d7841d6f8ee25ef34985193cfb74',NULL);
INSERT INTO "posts" VALUES(8,'979005a5636419b326067dc397772eda',NULL,NULL,'french',NULL,'Le pont est fermé.',NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-31 11:21:26.508486',0,'unsupported_language',NULL,'2026-12-31 11:21:26.508486',NULL,NULL,1,1,NULL,'2026-12-31 11:21:26.547169',NULL,NULL,NULL,NULL,'{"queue": 25.66, "total": 25.66, "end_to_end": 38.68}',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "posts" VALUES(9,'1a26a1c2251f969c2182d7bbfa2335ca',NULL,NULL,'held',NULL,'Post held says that the bridge is closed.',NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-31 11:21:26.754210',0,'pending','backfill','2026-12-31 11:21:26.754210','2026-12-31 11:22:26.774218','049124c5654f49e6b7406f7074a1d5db',1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "posts" VALUES(10,'6315c06caab7780d0325b32b2656fc0e',NULL,NULL,'waiting',NULL,'Post waiting says that the bridge is closed.',NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-31 11:21:26.754210',0,'pending','backfill','2026-12-31 11:21:26.754210',NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE records (
	backfill INTEGER NOT NULL, 
	record INTEGER NOT NULL, 
	post INTEGER NOT NULL, 
	CONSTRAINT pk_records PRIMARY KEY (backfill, record, post), 
	CONSTRAINT fk_records_backfill FOREIGN KEY(backfill) REFERENCES backfills (number), 
	CONSTRAINT fk_records_post FOREIGN KEY(post) REFERENCES posts (number) ON DELETE CASCADE
);
INSERT INTO "records" VALUES(1,1,6);
CREATE TABLE rejects (
	number INTEGER NOT NULL, 
	"key" VARCHAR NOT NULL, 
	origin VARCHAR NOT NULL, 
	line INTEGER, 
	reason VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_rejects PRIMARY KEY (number), 
	CONSTRAINT uq_rejects_key UNIQUE ("key")
);
INSERT INTO "rejects" VALUES(1,'a2b80456cf16f7a080ffea07db06543b','a.csv',3,'no text','2026-12-31 11:21:26.508486');
CREATE TABLE reposts (
	post INTEGER NOT NULL, 
	account VARCHAR NOT NULL, 
	posted_at DATETIME NOT NULL, 
	CONSTRAINT pk_reposts PRIMARY KEY (post, account), 
	CONSTRAINT fk_reposts_post FOREIGN KEY(post) REFERENCES posts (number) ON DELETE CASCADE
);
INSERT INTO "reposts" VALUES(2,'8ed84bd3a73117eb14c4430a04f6d914','2026-12-31 11:21:26.162313');
CREATE TABLE reviews (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	claim_id VARCHAR NOT NULL, 
	action VARCHAR NOT NULL, 
	verdict_id INTEGER, 
	other_claim_id VARCHAR, 
	reviewer VARCHAR NOT NULL, 
	note VARCHAR, 
	created_at DATETIME NOT NULL, revision INTEGER, undoes INTEGER, undone BOOLEAN DEFAULT 0 NOT NULL, "before" JSON, 
	CONSTRAINT fk_reviews_claim_id FOREIGN KEY(claim_id) REFERENCES claims (id) ON DELETE CASCADE, 
	CONSTRAINT fk_reviews_other_claim_id FOREIGN KEY(other_claim_id) REFERENCES claims (id) ON DELETE SET NULL, 
	CONSTRAINT fk_reviews_verdict_id FOREIGN KEY(verdict_id) REFERENCES verdicts (id) ON DELETE SET NULL
);
INSERT INTO "reviews" VALUES(1,'26b95458efe70bd3d6da3dbf7a7a38f2','merge',NULL,'b23dc21b8b8c21b15a97badb2b5e07aa','ann',NULL,'2026-12-31 11:21:26.564613',3,NULL,0,'{"aliases": [], "dated_verdicts": [], "verdict": null}');
INSERT INTO "reviews" VALUES(2,'fe73114c1cbb81dde769aabc9691b972','correct',6,NULL,'ann','It did.','2026-12-31 11:21:26.621839',4,NULL,0,'{"verdict": 2}');
CREATE TABLE sign_outs (
	"key" VARCHAR NOT NULL, 
	ends_at DATETIME NOT NULL, 
	CONSTRAINT pk_sign_outs PRIMARY KEY ("key")
);
INSERT INTO "sign_outs" VALUES('c67cb92d3d9d28d4aade9f778ead8b5d','2027-01-30 11:21:26.031557');
CREATE TABLE tombstones (
	"key" VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_tombstones PRIMARY KEY ("key")
);
INSERT INTO "tombstones" VALUES('b8f226f96378b055cf442ff023dd137b','2026-12-31 11:21:26.379867');
CREATE TABLE verdicts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	claim_id VARCHAR NOT NULL, 
	verdict VARCHAR NOT NULL, 
	confidence FLOAT NOT NULL, 
	probabilities JSON NOT NULL, 
	basis VARCHAR NOT NULL, 
	reason VARCHAR, 
	evidence JSON NOT NULL, 
	fact_checks JSON NOT NULL, 
	profile VARCHAR, 
	models VARCHAR, 
	evidence_version VARCHAR, 
	retrieved VARCHAR, 
	holds_through INTEGER, 
	as_of DATE, 
	created_at DATETIME NOT NULL, explanation VARCHAR, explained_by VARCHAR, opinion VARCHAR, 
	CONSTRAINT fk_verdicts_claim_id FOREIGN KEY(claim_id) REFERENCES claims (id) ON DELETE CASCADE
);
INSERT INTO "verdicts" VALUES(1,'051a1322226fe42397e17723adbafa93','refuted',0.7,'{"supported": 0.1, "refuted": 0.7, "conflicting": 0.1, "not_enough_evidence": 0.1}','evidence',NULL,'[{"id": "p1", "text": "The bridge opened in May.", "url": null, "publisher": null, "published_at": null, "title": null, "section": null, "reported": null, "relevance": 0.9, "weight": 1.0, "stance": "neutral", "quote": null}]','[]','fast','m1','1',NULL,1,NULL,'2026-12-31 11:21:26.227886',NULL,NULL,NULL);
INSERT INTO "verdicts" VALUES(2,'fe73114c1cbb81dde769aabc9691b972','refuted',0.7,'{"supported": 0.1, "refuted": 0.7, "conflicting": 0.1, "not_enough_evidence": 0.1}','evidence',NULL,'[{"id": "p1", "text": "The bridge opened in May.", "url": null, "publisher": null, "published_at": null, "title": null, "section": null, "reported": null, "relevance": 0.9, "weight": 1.0, "stance": "neutral", "quote": null}]','[]','fast','m1','1',NULL,1,NULL,'2026-12-31 11:21:26.227886',NULL,NULL,NULL);
INSERT INTO "verdicts" VALUES(3,'26b95458efe70bd3d6da3dbf7a7a38f2','refuted',0.7,'{"supported": 0.1, "refuted": 0.7, "conflicting": 0.1, "not_enough_evidence": 0.1}','evidence',NULL,'[{"id": "p1", "text": "The bridge opened in May.", "url": null, "publisher": null, "published_at": null, "title": null, "section": null, "reported": null, "relevance": 0.9, "weight": 1.0, "stance": "neutral", "quote": null}]','[]','fast','m1','1',NULL,1,NULL,'2026-12-31 11:21:26.227886',NULL,NULL,NULL);
INSERT INTO "verdicts" VALUES(4,'b23dc21b8b8c21b15a97badb2b5e07aa','refuted',0.7,'{"supported": 0.1, "refuted": 0.7, "conflicting": 0.1, "not_enough_evidence": 0.1}','evidence',NULL,'[{"id": "p1", "text": "The bridge opened in May.", "url": null, "publisher": null, "published_at": null, "title": null, "section": null, "reported": null, "relevance": 0.9, "weight": 1.0, "stance": "neutral", "quote": null}]','[]','fast','m1','1',NULL,1,NULL,'2026-12-31 11:21:26.227886',NULL,NULL,NULL);
INSERT INTO "verdicts" VALUES(5,'b23dc21b8b8c21b15a97badb2b5e07aa','refuted',0.7,'{"supported": 0.1, "refuted": 0.7, "conflicting": 0.1, "not_enough_evidence": 0.1}','evidence',NULL,'[{"id": "p1", "text": "The bridge opened in May.", "url": null, "publisher": null, "published_at": null, "title": null, "section": null, "reported": null, "relevance": 0.9, "weight": 1.0, "stance": "neutral", "quote": null}]','[]','fast','m1','1',NULL,1,'2026-04-01','2026-12-31 11:21:26.345858',NULL,NULL,NULL);
INSERT INTO "verdicts" VALUES(6,'fe73114c1cbb81dde769aabc9691b972','supported',1.0,'{"supported": 1.0, "refuted": 0.0, "conflicting": 0.0, "not_enough_evidence": 0.0}','review',NULL,'[{"id": "p1", "text": "The bridge opened in May.", "url": null, "publisher": null, "published_at": null, "title": null, "section": null, "reported": null, "relevance": 0.9, "weight": 1.0, "stance": "neutral", "quote": null}]','[]',NULL,NULL,NULL,NULL,1,NULL,'2026-12-31 11:21:26.621839',NULL,NULL,NULL);
CREATE TABLE versions (
	"key" VARCHAR NOT NULL, 
	versions JSON NOT NULL, 
	CONSTRAINT pk_versions PRIMARY KEY ("key")
);
INSERT INTO "versions" VALUES('58c7b1da6a84366b','{"profile": "fast", "models": "m1", "evidence": "1"}');
CREATE INDEX ix_changes_kind_number ON changes (kind, number);
CREATE INDEX ix_claims_emptied ON claims (last_seen_at) WHERE text IS NULL;
CREATE INDEX ix_claims_last_seen_at ON claims (last_seen_at);
CREATE INDEX ix_claims_merged_into ON claims (merged_into) WHERE merged_into IS NOT NULL;
CREATE INDEX ix_claims_seen_through ON claims (seen_through) WHERE seen_through IS NOT NULL;
CREATE INDEX ix_evidence_holdings_item ON evidence_holdings (item);
CREATE INDEX ix_evidence_items_unembedded ON evidence_items ("key") WHERE vector IS NULL;
CREATE INDEX ix_evidence_origins_parent ON evidence_origins (parent);
CREATE INDEX ix_posts_account ON posts (account) WHERE account IS NOT NULL;
CREATE INDEX ix_posts_alias ON posts (alias) WHERE alias IS NOT NULL;
CREATE INDEX ix_posts_post_id ON posts (post_id);
CREATE INDEX ix_posts_prunable ON posts (status, finished_at) WHERE live AND finished_at IS NOT NULL;
CREATE INDEX ix_posts_sent ON posts (lane, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX ix_posts_source ON posts (source, number) WHERE length(source) <= 200;
CREATE INDEX ix_posts_time ON posts (created_at, accepted_at, number);
CREATE INDEX ix_posts_status_number ON posts (status, number);
CREATE INDEX ix_posts_streaming ON posts (lane) WHERE live AND lane IS NOT NULL;
CREATE INDEX ix_posts_waiting ON posts (lane, queued_at, number) WHERE lane IS NOT NULL AND due_at IS NULL;
CREATE INDEX ix_rejects_created_at ON rejects (created_at);
CREATE INDEX ix_tombstones_created_at ON tombstones (created_at);
CREATE INDEX ix_alert_deliveries_due_at ON alert_deliveries (due_at);
CREATE INDEX ix_post_claims_of_claim ON post_claims (claim_id, posted_at, post, account, post_stance, looked_up, dated, verdict_id);
CREATE INDEX ix_posts_backfilled ON posts (number) WHERE NOT live;
CREATE INDEX ix_post_claims_sentence_key_post ON post_claims (sentence_key, post);
CREATE INDEX ix_post_claims_text_key_post ON post_claims (text_key, post);
CREATE INDEX ix_records_post ON records (post);
CREATE INDEX ix_reposts_account ON reposts (account);
CREATE INDEX ix_reposts_posted_at ON reposts (posted_at);
CREATE INDEX ix_verdicts_claim_id_id ON verdicts (claim_id, id);
CREATE INDEX ix_verdicts_reviewed ON verdicts (id) WHERE basis = 'review';
CREATE INDEX ix_reviews_claim_id ON reviews (claim_id);
CREATE INDEX ix_reviews_other_claim_id ON reviews (other_claim_id);
CREATE INDEX ix_reviews_verdict_id ON reviews (verdict_id);
CREATE INDEX ix_post_claims_copy_key_claim_id_post ON post_claims (copy_key, claim_id, post);
CREATE INDEX ix_evidence_items_unmarked ON evidence_items ("key") WHERE reported IS NULL AND kind = 'passage';
CREATE INDEX ix_evidence_items_place ON evidence_items (document, place) WHERE document IS NOT NULL;
CREATE INDEX ix_posts_parent ON posts (parent) WHERE parent IS NOT NULL;
CREATE INDEX ix_posts_context_key ON posts (context_key) WHERE context_key IS NOT NULL;
CREATE INDEX ix_posts_erased_key ON posts (erased_key) WHERE erased_key IS NOT NULL;
CREATE INDEX ix_post_claims_spread ON post_claims (posted_at, claim_id, account, post_stance, looked_up, dated);
CREATE INDEX ix_merged_mentions_review ON merged_mentions (review);
CREATE INDEX ix_sign_outs_ends_at ON sign_outs (ends_at);
CREATE INDEX ix_narratives_merged_into ON narratives (merged_into);
CREATE INDEX ix_narratives_changed ON narratives (changed);
CREATE INDEX ix_claims_narrative ON claims (narrative_id, id, verdict_id) WHERE narrative_id IS NOT NULL;
CREATE INDEX ix_claims_founds ON claims (founds) WHERE founds IS NOT NULL;
CREATE INDEX ix_claims_unjoined ON claims (first_seen_at, id) WHERE narrative_id IS NULL AND merged_into IS NULL AND text IS NOT NULL;
CREATE INDEX ix_audit_posts_id_key ON audit_posts (id_key);
CREATE INDEX ix_audit_posts_text_key ON audit_posts (text_key);
CREATE INDEX ix_jobs_untried ON jobs (kind, asked, spread, number) WHERE due_at IS NULL AND error IS NULL;
CREATE INDEX ix_jobs_due ON jobs (kind, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX ix_claim_words_word_added_claim_id ON claim_words (word, added, claim_id);
CREATE INDEX ix_citations_source ON citations (source);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('evidence_items',1);
INSERT INTO "sqlite_sequence" VALUES('posts',10);
INSERT INTO "sqlite_sequence" VALUES('verdicts',6);
INSERT INTO "sqlite_sequence" VALUES('reviews',2);
INSERT INTO "sqlite_sequence" VALUES('jobs',1);
COMMIT;
