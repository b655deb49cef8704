#pragma once

#include <string>
#include <string_view>

#include <sys/types.h>

namespace adit::test {

/// A temporary file that is removed with the object.
class ScratchFile {
public:
    explicit ScratchFile(std::string_view content = {});
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;
    ~ScratchFile();

    const std::string& path() const { return path_; }
    std::string content() const;

private:
    std::string path_;
};

/// The real adit, running. It is killed with the object if it has not ended.
class Program {
public:
    /// The words are separated by single blanks.
    explicit Program(const std::string& words) : Program(ADIT_PROGRAM, words) {}
    /// Another program, found through PATH. Given `output`, it is the leader of a new session and writes its standard
    /// output there; a terminal becomes its own.
    Program(const std::string& name, const std::string& words, const std::string& output = "");
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program();

    pid_t id() const { return process_; }
    void type(std::string_view text) const;
    void signal(int number) const;

    /// Whether `text` appears on standard output or standard error within a generous time.
    bool shows(std::string_view text) const;

    /// Ends the input and waits for the exit status, which is 128 and its number if a signal ended the program.
    int finish();
    /// The same with the input left open.
    int wait();

    std::string output() const { return output_.content(); }
    std::string errors() const { return errors_.content(); }

private:
    ScratchFile output_;
    ScratchFile errors_;
    int input_ = -1;
    pid_t process_ = 0;
};

}  // namespace adit::test
