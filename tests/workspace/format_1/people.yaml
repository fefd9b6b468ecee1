title: Scientists
file: people.csv
source:
  url: https://archive.example.org/people
  retrieved: 2020-06-09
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
  source_url: source_url
  do_not_publish: do_not_publish
  identifiers:
    P496: orcid
