/* Names that the reader and the writer must agree on. */
#ifndef WILE_SCXML_FORMAT_H
#define WILE_SCXML_FORMAT_H

#define WILE_SCXML_NAMESPACE "http://www.w3.org/2005/07/scxml"
#define WILE_NAMESPACE_STEM "urn:wilechart:"
#define WILE_NAMESPACE WILE_NAMESPACE_STEM "1"

/* What XML counts as white space. */
#define WILE_BLANKS " \t\r\n"

/* Attributes of <scxml>, in the order of wile_limit. */
#define WILE_LIMIT_ATTRIBUTES                                                                      \
    "wile:max-queued", "wile:max-deferred", "wile:max-delayed", "wile:max-microsteps"

#endif
