// A set of keys of one length, numbered in the order of their arrival.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace mcpworld {

class KeyTable {
 public:
  static constexpr uint32_t kAbsent = UINT32_MAX;

  struct Entry {
    uint32_t id;
    bool added;
  };

  explicit KeyTable(size_t words) : words_(words), slots_(kFirstSlots) {}

  Entry insert(const uint64_t* key);
  uint32_t find(const uint64_t* key) const { return slots_[locate(key, hash(key))].id; }
  // Stays valid as the table grows.
  const uint64_t* operator[](uint32_t id) const {
    return chunks_[id / kChunkKeys].get() + id % kChunkKeys * words_;
  }
  size_t bytes_per_key() const { return words_ * sizeof(uint64_t) + 3 * sizeof(Slot); }

 private:
  static constexpr size_t kFirstSlots = 64;
  static constexpr uint32_t kChunkKeys = 128;

  struct Slot {
    uint32_t id = kAbsent;
    uint32_t hash = 0;
  };

  uint32_t hash(const uint64_t* key) const;
  // The slot that has the key, or the empty one where it belongs.
  size_t locate(const uint64_t* key, uint32_t hashed) const;
  void grow();

  size_t words_;
  uint32_t size_ = 0;
  std::vector<Slot> slots_;
  std::vector<std::unique_ptr<uint64_t[]>> chunks_;
};

}  // namespace mcpworld
