// Does what the user or Windows would do to a running adit.
//   stand_in trust FILE    adds a certificate in DER to the machine's trusted roots
//   stand_in close         closes the window
//   stand_in kill          ends the first process of adit, as a service's manager may
#include <algorithm>
#include <fstream>
#include <iterator>
#include <vector>

#include "os/libraries.hpp"
#include "os/program.hpp"
#include "os/windows/api.hpp"

// They need windows.h first.
#include <tlhelp32.h>
#include <wincrypt.h>

namespace adit::os {
namespace {

void trust(const std::string& file) {
    std::ifstream stream(file, std::ios::binary);
    const std::vector<BYTE> bytes(std::istreambuf_iterator<char>(stream), {});
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    HCERTSTORE roots = CertOpenStore(CERT_STORE_PROV_SYSTEM_W, 0, 0, CERT_SYSTEM_STORE_LOCAL_MACHINE, L"Root");
    require(CertAddEncodedCertificateToStore(roots, X509_ASN_ENCODING, bytes.data(), static_cast<DWORD>(bytes.size()),
                                             CERT_STORE_ADD_ALWAYS, nullptr));
    require(CertCloseStore(roots, 0));
}

/// The oldest first. The tests' Wine runs no adit but theirs.
std::vector<Handle> processes_of_adit() {
    std::vector<Handle> found;
    const Handle list = opened(CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0));
    PROCESSENTRY32W entry{.dwSize = sizeof entry};
    for (BOOL more = Process32FirstW(list.get(), &entry); more; more = Process32NextW(list.get(), &entry))
        if (std::wstring_view(entry.szExeFile) == L"adit.exe")
            found.push_back(opened(OpenProcess(PROCESS_ALL_ACCESS, FALSE, entry.th32ProcessID)));
    return found;
}

/// Wine has no such event, so this follows Windows' own steps: for each process of the console, the newest first, it
/// runs the handlers on a new thread, and ends the process when they return or after five seconds.
void close_window() {
    auto* const handlers =
        reinterpret_cast<LPTHREAD_START_ROUTINE>(symbol_in(open_library("kernelbase.dll"), "CtrlRoutine"));
    auto* const event = reinterpret_cast<void*>(CTRL_CLOSE_EVENT);  // NOLINT(performance-no-int-to-ptr)
    std::vector<Handle> processes = processes_of_adit();
    std::ranges::reverse(processes);
    for (const Handle& process : processes) {
        const Handle thread(CreateRemoteThread(process.get(), nullptr, 0, handlers, event, 0, nullptr));
        if (thread) WaitForSingleObject(thread.get(), 5000);
        TerminateProcess(process.get(), STATUS_CONTROL_C_EXIT);
    }
}

}  // namespace
}  // namespace adit::os

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): that is how it fails.
    using namespace adit::os;
    const Arguments words = begin_program(argc, argv);
    if (words.at(1) == "trust") trust(words.at(2));
    if (words.at(1) == "close") close_window();
    if (words.at(1) == "kill") require(TerminateProcess(processes_of_adit().at(0).get(), EXIT_FAILURE));
}
