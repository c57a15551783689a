# What the drawing scenes draw, on the desktop and in a browser.
set(examples ${PROJECT_SOURCE_DIR}/examples)
dio_embed(diorama-bench bench_character ${examples}/showcase/art/keeper.r2d4)
dio_embed(diorama-bench crypt_tmx ${examples}/crypt/crypt.tmx)
foreach(name floors scenery)
    dio_embed(diorama-bench crypt_${name} ${examples}/crypt/art/${name}.png)
    dio_embed(diorama-bench crypt_${name}_normals ${examples}/crypt/art/${name}-normals.png)
endforeach()
