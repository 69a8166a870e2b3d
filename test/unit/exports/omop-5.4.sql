-- PERSON, NOTE and NOTE_NLP with the types and keys that OMOP CDM 5.4 specifies. The tables that they refer to have only their keys.
DROP SCHEMA public CASCADE;
CREATE SCHEMA public;

CREATE TABLE concept (concept_id integer PRIMARY KEY);
-- No matching concept, EHR, UTF-8 and English.
INSERT INTO concept VALUES (0), (32817), (32678), (4180186);
CREATE TABLE location (location_id integer PRIMARY KEY);
CREATE TABLE provider (provider_id integer PRIMARY KEY);
CREATE TABLE care_site (care_site_id integer PRIMARY KEY);
CREATE TABLE visit_occurrence (visit_occurrence_id integer PRIMARY KEY);
CREATE TABLE visit_detail (visit_detail_id integer PRIMARY KEY);

CREATE TABLE person (
  person_id integer PRIMARY KEY,
  gender_concept_id integer NOT NULL REFERENCES concept,
  year_of_birth integer NOT NULL,
  month_of_birth integer,
  day_of_birth integer,
  birth_datetime timestamp,
  race_concept_id integer NOT NULL REFERENCES concept,
  ethnicity_concept_id integer NOT NULL REFERENCES concept,
  location_id integer REFERENCES location,
  provider_id integer REFERENCES provider,
  care_site_id integer REFERENCES care_site,
  person_source_value varchar(50),
  gender_source_value varchar(50),
  gender_source_concept_id integer REFERENCES concept,
  race_source_value varchar(50),
  race_source_concept_id integer REFERENCES concept,
  ethnicity_source_value varchar(50),
  ethnicity_source_concept_id integer REFERENCES concept
);

CREATE TABLE note (
  note_id integer PRIMARY KEY,
  person_id integer NOT NULL REFERENCES person,
  note_date date NOT NULL,
  note_datetime timestamp,
  note_type_concept_id integer NOT NULL REFERENCES concept,
  note_class_concept_id integer NOT NULL REFERENCES concept,
  note_title varchar(250),
  note_text text NOT NULL,
  encoding_concept_id integer NOT NULL REFERENCES concept,
  language_concept_id integer NOT NULL REFERENCES concept,
  provider_id integer REFERENCES provider,
  visit_occurrence_id integer REFERENCES visit_occurrence,
  visit_detail_id integer REFERENCES visit_detail,
  note_source_value varchar(50),
  note_event_id integer,
  note_event_field_concept_id integer REFERENCES concept
);

CREATE TABLE note_nlp (
  note_nlp_id integer PRIMARY KEY,
  -- The specification declares no key here. One is added, to show that every term has its note.
  note_id integer NOT NULL REFERENCES note,
  section_concept_id integer REFERENCES concept,
  snippet varchar(250),
  "offset" varchar(50),
  lexical_variant varchar(250) NOT NULL,
  note_nlp_concept_id integer REFERENCES concept,
  note_nlp_source_concept_id integer REFERENCES concept,
  nlp_system varchar(250),
  nlp_date date NOT NULL,
  nlp_datetime timestamp,
  term_exists varchar(1),
  term_temporal varchar(50),
  term_modifiers varchar(2000)
);
