# Copy this file and template.csv, and give both your own name. Delete the lines that you do not need.
title: My catalogue
file: template.csv        # from this file's folder
# sheet: People           # of a workbook, or the number of a web page's table
# language: en            # of the names and occupations
# date_order: day-first   # or month-first, for dates like 03/04/1950
# name_order: family-first  # or given-first, for names without a comma
# focus_list: Q123        # your project's item, if its people are to be tagged as on its list

# Where the facts come from. A table without a source links, but nothing from it is written.
source:
  url:          # the address of the list
  stated_in:    # or the Q-id of the book or database
  retrieved:    # the day you fetched it, like 2020-06-09
  licence:

# On the left a role, on the right the header of your column. Only the name is needed.
columns:
  name: name
  aliases: aliases
  birth: birth
  death: death
  occupation: occupation
  field: field
  institution: institution
  gender: gender
  citizenship: citizenship
  ethnic_group: ethnic_group
  notes: notes
  wikipedia: wikipedia
  qid: qid
  source_url: source_url
  do_not_publish: do_not_publish
  identifiers:
    P496: orcid
    P214: viaf
  # Other roles: given_name, middle_name, family_name, suffix, nickname, lifespan, active, birthplace, deathplace,
  # education, employer, award, member_of, position, languages, website, described_at, native_name, birth_name

# Any other property, from a column or true of everyone on the list.
statements:
  # - {property: P106, value: botanist}

# What is true of most rows. It helps to rank candidates, and is never written.
hints:
  citizenship:  # like Nigeria
  occupation:   # like chemist
