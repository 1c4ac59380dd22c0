/* Fills an array whose length is a variable from a list in braces, as GCC does. */
#pragma once
#pragma clang system_header

#include <initializer_list>

template <typename T> struct __wpl_item {
  bool is_list;
  T value;
  std::initializer_list<__wpl_item> items;
  template <typename V> __wpl_item(V given) : is_list(false), value(given) {
  }
  __wpl_item(std::initializer_list<__wpl_item> given) : is_list(true), value(), items(given) {
  }
  __wpl_item() : is_list(true), value() {
  }
};

template <typename T> struct __wpl_filler {
  /* A struct's members, in their braces, would be taken for elements. */
  static_assert(__is_scalar(T), "an array of structs with an initializer needs a constant length");
  typedef std::initializer_list<__wpl_item<T>> Items;
  T *first;
  std::initializer_list<size_t> bytes; /* of the whole array, of a row, and so on */

  __wpl_filler(T *at, std::initializer_list<size_t> sizes) : first(at), bytes(sizes) {
  }

  void fill(T *to, const size_t *size, Items items) const {
    const T *const end = to + *size / sizeof(T);
    const bool has_rows = size + 1 != bytes.end();
    for (const __wpl_item<T> *item = items.begin(); item != items.end() && to < end; item++) {
      if (item->is_list)
        fill(to, size + has_rows, item->items);
      else
        *to = item->value;
      to += item->is_list && has_rows ? size[1] / sizeof(T) : 1;
    }
  }

  decltype(nullptr) operator=(Items items) const {
    memset(first, 0, *bytes.begin());
    fill(first, bytes.begin(), items);
    return nullptr;
  }
};

template <typename T> __wpl_filler<T> __wpl_array(T *first, std::initializer_list<size_t> bytes) {
  return {first, bytes};
}
