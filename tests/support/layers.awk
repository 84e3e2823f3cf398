# Prints each include that points up the list `layers`, and each folder that the list lacks.

function folder_of(path) {
  sub("/[^/]*$", "", path)
  return path
}

function complain(message) {
  print FILENAME ":" FNR ": " message
  status = 1
}

BEGIN {
  for (i = split(layers, names); i > 0; i--) height[names[i]] = i
}

FNR == 1 {
  here = folder_of(FILENAME)
  if (!(here in height)) complain(here " is not among the LAYERS of the Makefile")
}

/^# *include "/ && here in height {
  split($0, parts, "\"")
  there = folder_of(parts[2])
  if (!(there in height) || height[there] > height[here]) complain(here " may not use " parts[2])
}

END { exit status }
