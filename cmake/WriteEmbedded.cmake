# Writes the file INPUT as the C array SYMBOL into OUTPUT. Run by dio_embed.
file(READ ${INPUT} hex HEX)
file(SIZE ${INPUT} size)
string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
file(WRITE ${OUTPUT} "#include <stddef.h>\n"
     "_Alignas(16) const unsigned char ${SYMBOL}[] = \"${escaped}\";\n"
     "const size_t ${SYMBOL}_size = ${size};\n")
