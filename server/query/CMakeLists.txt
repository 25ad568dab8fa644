kinema_library(query
  SOURCES answer.cc inquiry.cc query_reader.cc readings.cc
  PUBLIC kinema::engine kinema::messages kinema::scene absl::cord
  PRIVATE kinema::rigid kinema::stream kinema::text)
