/* Runs a fuzz target on the files named, where there is no libFuzzer. */
#include "fuzz.h"

#include "host/file.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    REQUIRE(argc > 1);
    for (int i = 1; i < argc; i++) {
        (void)fprintf(stderr, "%s\n", argv[i]);
        wile__text file = {0};
        REQUIRE(wile__file_read(argv[i], SIZE_MAX / 2, &file, NULL) == WILE_OK);
        uint8_t *bytes = fuzz_copy(file.bytes, file.length);
        (void)LLVMFuzzerTestOneInput(bytes, file.length);
        free(bytes);
        wile__text_free(&file);
    }
    return 0;
}
