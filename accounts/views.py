from allauth.usersessions.models import UserSession
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.core.signing import BadSignature
from django.http import Http404, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django.views.i18n import set_language

from accounts import languages, mail, push
from accounts.forms import PreferencesForm, PushForm
from accounts.middleware import is_htmx
from accounts.models import SignUpLink, User
from accounts.models.user import FOR_GOOD, is_offered
from accounts.requests import Request, UserRequest


@login_required
def preferences(request: UserRequest) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    language = request.user.fixed_language or languages.chosen_in(request)
    form = PreferencesForm(posted, instance=request.user, initial={"language": language})
    if form.is_valid():
        form.save()
        back = request.GET.get("next", "")
        is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
        response = redirect(back if is_ours else "preferences")
        if "language" in form.fields and "language" in request.POST:
            _keep_language(request, response, form.cleaned_data["language"])
        messages.success(request, gettext("Your preferences are saved."))
        return response
    context = {
        "form": form,
        "address": mail.verified_address(request.user),
        "refusals": mail.refusals_of(request.user),
        "blocks": request.user.blocks.select_related("blocked"),
        "device": push.this_device(request),
    }
    return render(request, "accounts/preferences.html", context)


def _keep_language(request: UserRequest, response: HttpResponse, choice: str) -> None:
    """With no choice, the browser decides again."""
    if choice:
        response.cookies.update(set_language(request).cookies)
    else:
        request.COOKIES.pop(settings.LANGUAGE_COOKIE_NAME, None)
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME, samesite="Lax")
    request.user.take_language(choice or languages.asked_for(request), is_fixed=bool(choice))
    languages.speak(request, request.user.language or settings.LANGUAGE_CODE)


@require_POST
def choose_language(request: Request) -> HttpResponse:
    choice = request.POST.get("language", "")
    if not is_offered(choice):
        raise BadRequest("That language is not offered.")
    response = set_language(request)
    if request.user.is_authenticated:
        request.user.take_language(choice, is_fixed=True)
    return response


@csrf_exempt  # mail programs post here by themselves (RFC 8058); the token is the proof
def unsubscribe(request: Request, token: str) -> HttpResponse:
    try:
        user = get_object_or_404(User, pk=mail.unsubscribe_tokens.unsign(token))
    except BadSignature:
        raise Http404 from None
    if request.method == "POST":
        user.mail = User.Mail.NEVER
        user.save(update_fields=["mail"])
    return render(request, "accounts/unsubscribe.html", {"done": user.mail == User.Mail.NEVER})


@require_http_methods(["GET", "POST"])
@login_required
@never_cache
def push_subscription(request: UserRequest) -> HttpResponse:
    """A GET is the service worker's, whose browser has replaced its subscription."""
    if request.method == "GET":
        # The session remembers, since the old subscription may have been dropped as expired.
        wanted = request.session.get("wants_push") or push.on_this_device(request).exists()
        return JsonResponse(
            {"wanted": wanted, "key": push.public_key(), "csrf": get_token(request)}
        )
    form = PushForm(request.POST)
    if "off" in request.POST:
        push.on_this_device(request).delete()
        request.session["wants_push"] = False
    elif form.is_valid():
        push.subscribe(request.user, request.session.session_key or "", **form.cleaned_data)
        request.session["wants_push"] = True
    else:
        reason = next(iter(form.errors.values()))[0]
        return HttpResponse(reason, status=422, content_type="text/plain")
    return HttpResponse(status=204)


@require_POST
@login_required
def log_a_device_out(request: UserRequest, session_id: int) -> HttpResponse:
    others = UserSession.objects.filter(user=request.user)
    for session in others.filter(pk=session_id).exclude(session_key=request.session.session_key):
        session.end()
        messages.success(request, gettext("That device is logged out."))
    return redirect("usersessions_list")


@require_safe
@login_required
def suspended(request: UserRequest) -> HttpResponse:
    if is_htmx(request):  # the page, asking whether it still holds
        lifted = {} if request.user.is_suspended else {"HX-Redirect": reverse("home")}
        return HttpResponse(status=204, headers=lifted)
    if not request.user.is_suspended:
        return redirect("home")
    context = {"for_good": request.user.suspended_until == FOR_GOOD}
    return render(request, "accounts/suspended.html", context, status=403)


@require_safe
def join(request: Request, token: str) -> HttpResponse:
    if not SignUpLink.objects.filter(token=token).exists():
        return render(request, "account/link_used.html", status=404)
    request.session["sign_up_link"] = token
    return redirect("account_signup")
