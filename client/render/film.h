#ifndef KINEMA_CLIENT_RENDER_FILM_H_
#define KINEMA_CLIENT_RENDER_FILM_H_

#include <vector>

#include "client/render/ray.h"
#include "client/render/settings.h"

namespace kinema::render {

// Turns light into a picture, in which what is too bright to show glows.
Picture Develop(std::vector<Vec3> light, int width, float exposure);

}  // namespace kinema::render

#endif  // KINEMA_CLIENT_RENDER_FILM_H_
