#ifndef CLI_VERSION_H
#define CLI_VERSION_H

#define VERSION "0.3.0"

#endif
