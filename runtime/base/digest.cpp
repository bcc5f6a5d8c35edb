#include "runtime/base/digest.h"

#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/sha.h>
#include <sys/random.h>
#include <unistd.h>

#include <span>
#include <vector>

#include "runtime/base/error.h"
#include "runtime/base/rng.h"

namespace mcpworld {
namespace {

const unsigned char* unsigned_bytes(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

std::string to_hex(std::span<const unsigned char> bytes) {
  std::string out;
  for (const unsigned char byte : bytes) {
    out += "0123456789abcdef"[byte >> 4];
    out += "0123456789abcdef"[byte & 15];
  }
  return out;
}

void fill_with_entropy(void* buffer, size_t size) {
  if (getentropy(buffer, size) != 0) throw Error("the operating system gave no random bytes");
}

}  // namespace

std::string sha256_hex(std::string_view bytes) {
  unsigned char digest[SHA256_DIGEST_LENGTH];
  SHA256(unsigned_bytes(bytes), bytes.size(), digest);
  return to_hex(digest);
}

std::string random_hex(size_t bytes) {
  std::vector<unsigned char> buffer(bytes);
  fill_with_entropy(buffer.data(), bytes);
  return to_hex(buffer);
}

uint64_t random_seed() {
  uint64_t seed = 0;
  fill_with_entropy(&seed, sizeof seed);
  return seed & (kMaxSeed >> 1);  // leaves room for seed + i
}

bool secrets_equal(std::string_view a, std::string_view b) {
  return a.size() == b.size() && CRYPTO_memcmp(a.data(), b.data(), a.size()) == 0;
}

std::string base64_encode(std::string_view bytes) {
  std::string out((bytes.size() + 2) / 3 * 4, '\0');
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(out.data()), unsigned_bytes(bytes),
                  static_cast<int>(bytes.size()));
  return out;
}

std::optional<std::string> base64_decode(std::string_view text) {
  if (text.size() % 4 != 0) return std::nullopt;
  std::string out(text.size() / 4 * 3, '\0');
  const int size = EVP_DecodeBlock(reinterpret_cast<unsigned char*>(out.data()), unsigned_bytes(text),
                                   static_cast<int>(text.size()));
  const int padding = text.ends_with("==") ? 2 : text.ends_with('=') ? 1 : 0;
  if (size < padding) return std::nullopt;
  out.resize(size - padding);
  return out;
}

}  // namespace mcpworld
