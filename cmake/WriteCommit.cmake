# Writes OUTPUT, which defines built_commit(), and leaves it alone while the commit is the same.
if(EXISTS ${ROOT}/.git)
    execute_process(COMMAND git -C ${ROOT} describe --always --dirty --exclude=* --abbrev=7
                    OUTPUT_VARIABLE commit ERROR_QUIET)
else()
    # `git archive` fills this in.
    file(READ ${CMAKE_CURRENT_LIST_DIR}/archived-commit.txt commit)
endif()
string(STRIP "${commit}" commit)
# Git gives more digits in a larger clone, and one commit is to give one program.
if(commit MATCHES "^([0-9a-f]+)(-dirty)?$")
    string(SUBSTRING ${CMAKE_MATCH_1} 0 7 digits)
    set(commit ${digits}${CMAKE_MATCH_2})
else()
    set(commit "")
endif()
file(CONFIGURE OUTPUT ${OUTPUT} CONTENT [[
#include "cli/commit.hpp"

std::string_view adit::cli::built_commit() {
    return "@commit@";
}
]] @ONLY)
